float *upload(const float *host) {
    float *device;
    cudaMalloc(&device, 1000 * sizeof(float));
    cudaMemcpy(device, host, 1000 * sizeof(float), cudaMemcpyDeviceToHost);
    return device;
}
