// The pointer is moved back by the total before it is freed.
void run(int chunks) {
    if (chunks < 1)
        return;
    float *v;
    cudaMalloc(&v, chunks * 64 * sizeof(float));
    for (int k = 0; k < chunks; k++, v += 64)
        cudaMemset(v, 0, 64 * sizeof(float));
    cudaFree(v - chunks * 64);
}
