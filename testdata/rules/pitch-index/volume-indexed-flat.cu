// cudaMalloc3D: the volume is indexed as a dense array.
__global__ void number(float *v, int w, int h) {
    v[(blockIdx.y * h + blockIdx.x) * w + threadIdx.x] = threadIdx.x; // want pitch-index
}
void run(float *host) {
    cudaPitchedPtr volume;
    cudaMalloc3D(&volume, make_cudaExtent(50 * sizeof(float), 20, 10));
    number<<<dim3(20, 10), 50>>>((float *)volume.ptr, 50, 20);
    cudaMemcpy2D(host, 200, volume.ptr, volume.pitch, 200, 200, cudaMemcpyDeviceToHost);
}
