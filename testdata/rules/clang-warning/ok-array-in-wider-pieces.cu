__global__ void copy(const uint4 *in, unsigned *out) {
    alignas(16) unsigned words[8];
    for (size_t i = 0; i < sizeof(words) / sizeof(uint4); i++)
        ((uint4 *)words)[i] = in[i];
    out[blockIdx.x * blockDim.x + threadIdx.x] = words[threadIdx.x % 8];
}
