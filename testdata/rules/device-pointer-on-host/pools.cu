int in_pool(cudaMemPool_t given) {
    cudaMemPoolProps properties = {};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location.type = cudaMemLocationTypeHostNuma;
    cudaMemPool_t on_host, on_device;
    cudaMemPoolCreate(&on_host, &properties);
    cudaDeviceGetDefaultMemPool(&on_device, 0);
    int *a, *b, *c;
    cudaMallocFromPoolAsync(&a, 256, on_host, 0);
    cudaMallocFromPoolAsync(&b, 256, given, 0);
    cudaMallocAsync(&c, 256, on_device, 0);
    cudaStreamSynchronize(0);
    a[0] = b[0] = 1;
    cudaFreeAsync(a, 0);
    return c[0]; // want device-pointer-on-host
}
