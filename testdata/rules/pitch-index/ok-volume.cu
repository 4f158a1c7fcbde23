// cudaMalloc3D, a 3-D copy and a kernel that all agree.
__global__ void bump(cudaPitchedPtr volume) {
    char *slice = (char *)volume.ptr + blockIdx.y * volume.pitch * volume.ysize;
    ((float *)(slice + blockIdx.x * volume.pitch))[threadIdx.x] += 1;
}
void run(float *host) {
    cudaMemcpy3DParms copy = {0};
    copy.extent = make_cudaExtent(50 * sizeof(float), 20, 10);
    cudaMalloc3D(&copy.dstPtr, copy.extent);
    copy.srcPtr = make_cudaPitchedPtr(host, 50 * sizeof(float), 50, 20);
    copy.kind = cudaMemcpyHostToDevice;
    cudaMemcpy3D(&copy);
    bump<<<dim3(20, 10), 50>>>(copy.dstPtr);
}
