// From sm_70 on, the lanes of a mask meet at whichever __syncwarp each has reached.
__global__ void swap_halves(int *out) {
    __shared__ int cell[32];
    cell[threadIdx.x] = 0;
    if (threadIdx.x < 16) {
        cell[threadIdx.x] = 1;
        __syncwarp();
        out[threadIdx.x] = cell[threadIdx.x + 16];
    } else {
        cell[threadIdx.x] = 2;
        __syncwarp();
        out[threadIdx.x] = cell[threadIdx.x - 16];
    }
}
void run(int *out) { swap_halves<<<1, 32>>>(out); }
