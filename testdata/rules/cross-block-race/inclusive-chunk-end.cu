// Each chunk includes the first element of the next.
__global__ void bump(int *v, int chunk) {
    for (int k = threadIdx.x; k <= chunk; k += blockDim.x)
        v[blockIdx.x * chunk + k] += 1; // want cross-block-race
}
void run(int *v) { bump<<<10, 32>>>(v, 100); }
