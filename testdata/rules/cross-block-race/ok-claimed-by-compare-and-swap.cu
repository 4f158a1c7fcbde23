// Only the thread that wins the swap writes the result.
__global__ void find(const int *v, int wanted, int *found, int *where) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (v[i] == wanted && atomicCAS(found, 0, 1) == 0)
        *where = i;
}
void run(const int *v, int *found, int *where) { find<<<16, 64>>>(v, 5, found, where); }
