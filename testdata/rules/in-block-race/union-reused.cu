// Two phases share a union with no barrier between them.
__global__ void stages(const float *in, int *out) {
    __shared__ union { float values[64]; int ranks[64]; } s;
    s.values[threadIdx.x] = in[threadIdx.x];
    __syncthreads();
    int rank = s.values[63 - threadIdx.x] > 0;
    s.ranks[threadIdx.x] = rank; // want in-block-race
    __syncthreads();
    out[threadIdx.x] = s.ranks[threadIdx.x ^ 1];
}
void run(const float *in, int *out) { stages<<<1, 64>>>(in, out); }
