// The bins are local to the thread.
// flags: --enable=possible-race
__global__ void count(const unsigned *keys, int *out) {
    int bins[4] = {};
    for (int k = 0; k < 8; k++)
        bins[keys[threadIdx.x * 8 + k] % 4]++;
    out[threadIdx.x] = bins[0];
}
