// Two extern __shared__ arrays start at the same address.
__global__ void pairs(const int *in, int *out) {
    extern __shared__ int keys[];
    extern __shared__ int values[];
    keys[threadIdx.x] = in[threadIdx.x];
    values[63 - threadIdx.x] = threadIdx.x; // want in-block-race
    __syncthreads();
    out[threadIdx.x] = keys[threadIdx.x] + values[threadIdx.x];
}
void run(const int *in, int *out) { pairs<<<1, 64, 128 * sizeof(int)>>>(in, out); }
