// A grid-stride loop with run-time sizes.
__global__ void twice(float *v, size_t n) {
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x)
        v[i] *= 2;
}
void run(float *v, size_t n, int blocks) { twice<<<blocks, 256>>>(v, n); }
