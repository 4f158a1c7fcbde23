// Two copies cross on purpose, and nothing looks at what they move.
void cross(cudaStream_t there, cudaStream_t back) {
    char *a, *b;
    cudaMalloc(&a, 1 << 20);
    cudaMalloc(&b, 1 << 20);
    cudaMemcpyAsync(a, b, 1 << 20, cudaMemcpyDeviceToDevice, there);
    cudaMemcpyAsync(b, a, 1 << 20, cudaMemcpyDeviceToDevice, back);
    cudaFree(a);
    cudaFree(b);
}
