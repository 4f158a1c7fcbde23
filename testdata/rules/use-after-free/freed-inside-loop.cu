// The buffer is allocated once and freed on every pass.
void run(int steps) {
    float *v;
    cudaMalloc(&v, 256);
    for (int t = 0; t < steps; t++)
        cudaFree(v); // want use-after-free
}
