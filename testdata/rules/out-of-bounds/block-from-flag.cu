// The block size comes from the command line.
// flags: --grid=1 --block=64
__global__ void stage(float *out) {
    __shared__ float lanes[32];
    lanes[threadIdx.x] = 1; // want out-of-bounds
    __syncthreads();
    out[threadIdx.x] = lanes[0];
}
