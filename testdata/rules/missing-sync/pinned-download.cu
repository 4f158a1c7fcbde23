// The host reads a pinned buffer straight after queueing the copy.
float first(const float *device, cudaStream_t stream) {
    float *host;
    cudaMallocHost(&host, 256);
    cudaMemcpyAsync(host, device, 256, cudaMemcpyDeviceToHost, stream);
    return host[0]; // want missing-sync
}
