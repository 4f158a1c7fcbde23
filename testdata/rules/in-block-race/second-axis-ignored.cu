// A 2-D block indexes shared memory by x alone.
__global__ void stage(const float *in, float *out) {
    __shared__ float row[32];
    int i = threadIdx.y * 32 + threadIdx.x;
    row[threadIdx.x] = in[i]; // want in-block-race
    __syncthreads();
    out[i] = row[31 - threadIdx.x];
}
void run(const float *in, float *out) { stage<<<1, dim3(32, 4)>>>(in, out); }
