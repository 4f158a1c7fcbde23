// The upload says which of the caller's two buffers is the host's.
__global__ void scale(float *x) { x[threadIdx.x] *= 2; }

void run(float *there, float *here) {
    cudaMemcpy(there, here, 256, cudaMemcpyHostToDevice);
    scale<<<1, 64>>>(here); // want host-pointer
}

void mapped(float *pinned) {
    pinned[0] = 1;
    scale<<<1, 64>>>(pinned);
    cudaFreeHost(pinned);
}
