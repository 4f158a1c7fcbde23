// The dense row size divides the pitch.
__global__ void number(float *v, unsigned w, unsigned h) {
    v[(threadIdx.z * h + threadIdx.y) * w + threadIdx.x] = threadIdx.y; // want pitch-index
}
void run() {
    cudaPitchedPtr volume;
    cudaMalloc3D(&volume, make_cudaExtent(16 * sizeof(float), 8, 2));
    number<<<1, dim3(16, 8, 2)>>>((float *)volume.ptr, 16, 8);
}
