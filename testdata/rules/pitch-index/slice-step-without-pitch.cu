// cudaMalloc3D: slices are stepped by the width, not the pitch.
__global__ void clear(cudaPitchedPtr volume, int width, int height) {
    char *slice = (char *)volume.ptr + blockIdx.y * width * sizeof(float) * height;
    ((float *)(slice + blockIdx.x * volume.pitch))[threadIdx.x] = blockIdx.y; // want pitch-index
}
void run() {
    cudaPitchedPtr volume;
    cudaMalloc3D(&volume, make_cudaExtent(50 * sizeof(float), 20, 10));
    clear<<<dim3(20, 10), 50>>>(volume, 50, 20);
}
