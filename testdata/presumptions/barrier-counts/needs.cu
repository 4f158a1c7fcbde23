// There is always at least one round.
__global__ void mirror(int *out, const int *rounds) {
    __shared__ int cells[64];
    cells[threadIdx.x] = threadIdx.x;
    for (int round = 0; round < *rounds; round++)
        __syncthreads();
    out[threadIdx.x] = cells[63 - threadIdx.x];
}
void run(int *out, const int *rounds) { mirror<<<1, 64>>>(out, rounds); }
