// Each array lacks a barrier of its own, so neither finding may hide the other.
__global__ void mirror(const float *in, float *out) {
    extern __shared__ float memory[];
    float *keys = memory, *values = memory + 64;
    keys[threadIdx.x] = in[threadIdx.x]; // want in-block-race
    float key = keys[63 - threadIdx.x];
    __syncthreads();
    values[threadIdx.x] = key; // want in-block-race
    out[threadIdx.x] = values[threadIdx.x ^ 32];
}

void run(const float *in, float *out) { mirror<<<1, 64, 512>>>(in, out); }
