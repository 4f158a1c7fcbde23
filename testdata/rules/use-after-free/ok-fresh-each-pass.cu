// Each pass frees the previous pass's buffer.
void run(int steps) {
    float *previous = nullptr;
    for (int t = 0; t < steps; t++) {
        float *next;
        cudaMalloc(&next, 256);
        cudaFree(previous);
        cudaMemset(next, 0, 256);
        previous = next;
    }
    cudaFree(previous);
}
