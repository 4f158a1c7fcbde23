__global__ void sum(int *cells) {
    int v = cells[threadIdx.x];
    for (int gap = 16; gap > 0; gap /= 2)
        v += __shfl_xor_sync(0xffffffff, v, gap);
    if (threadIdx.x == 0)
        cells[1] = v;
}
void run(int *cells) { sum<<<1, 32>>>(cells); }
