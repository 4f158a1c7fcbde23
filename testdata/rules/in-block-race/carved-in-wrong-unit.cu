// The second part of a byte buffer starts too early.
__global__ void pairs(const float *in, float *out) {
    extern __shared__ char pool[];
    float *first = (float *)pool, *second = (float *)(pool + blockDim.x);
    first[threadIdx.x] = in[threadIdx.x];
    second[threadIdx.x] = in[64 + threadIdx.x]; // want in-block-race
    __syncthreads();
    out[threadIdx.x] = first[threadIdx.x] * second[threadIdx.x];
}
void run(const float *in, float *out) { pairs<<<1, 64, 128 * sizeof(float)>>>(in, out); }
