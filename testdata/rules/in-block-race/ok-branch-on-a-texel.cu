__global__ void twice(cudaTextureObject_t active, float *out) {
    __shared__ float s[64];
    if (tex1Dfetch<int>(active, blockIdx.x) < 0) return;
    s[threadIdx.x] = threadIdx.x;
    __syncthreads();
    out[blockIdx.x * 64 + threadIdx.x] = s[63 - threadIdx.x];
}
void run(cudaTextureObject_t active, float *out) { twice<<<4, 64>>>(active, out); }
