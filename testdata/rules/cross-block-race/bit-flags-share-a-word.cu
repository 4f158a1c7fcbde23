// Eight blocks set their bits in one byte.
__global__ void mark(const int *done, unsigned char *bits) {
    if (threadIdx.x == 0 && done[blockIdx.x])
        bits[blockIdx.x >> 3] |= 1 << (blockIdx.x & 7); // want cross-block-race
}
void run(const int *done, unsigned char *bits, int jobs) { mark<<<jobs, 32>>>(done, bits); }
