// The error path frees, then jumps to the clean-up.
int run(bool valid) {
    float *v;
    cudaMalloc(&v, 256);
    if (!valid) {
        cudaFree(v);
        goto done;
    }
    cudaMemset(v, 0, 256);
done:
    cudaFree(v); // want use-after-free
    return valid;
}
