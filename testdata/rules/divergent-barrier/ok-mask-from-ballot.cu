// The mask names just the lanes that take the branch.
__global__ void spread(int *v, int n) {
    unsigned mask = __ballot_sync(0xffffffff, threadIdx.x < n);
    if (threadIdx.x < n)
        v[threadIdx.x] = __shfl_sync(mask, v[threadIdx.x], 0);
}
void run(int *v) { spread<<<1, 32>>>(v, 20); }
