// Blocks share a slab. `t ^ 1` pairs threads; it does not make rows of two.
__global__ void exchange(int *slabs, int *out) {
    int t = threadIdx.y * blockDim.x + threadIdx.x, *slab = slabs + blockIdx.x * 33;
    slab[t] = blockIdx.y * 100 + t; // want cross-block-race
    __syncthreads();
    out[blockIdx.y * 32 + t] = slab[t ^ 1];
}
void run(int *slabs, int *out) { exchange<<<dim3(1, (9 + 3) / 4), dim3(8, 4)>>>(slabs, out); }
