// Only reads go through the loaded index.
// flags: --enable=possible-race
__global__ void gather(const int *from, const float *in, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] += in[from[i]];
}
