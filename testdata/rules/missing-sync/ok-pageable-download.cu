// An asynchronous copy to pageable memory returns when it is done.
float first(const float *device, cudaStream_t stream) {
    float host[64];
    cudaMemcpyAsync(host, device, sizeof host, cudaMemcpyDeviceToHost, stream);
    return host[0];
}
