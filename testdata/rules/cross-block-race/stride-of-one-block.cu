// A grid-stride loop steps by the block, not the grid.
__global__ void twice(float *v, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x)
        v[i] *= 2; // want cross-block-race
}
void run(float *v, int n) { twice<<<(n + 255) / 256, 256>>>(v, n); }
