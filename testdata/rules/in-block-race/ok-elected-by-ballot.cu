// The lowest voting lane writes for its warp.
__global__ void first_hits(const int *v, int *first) {
    unsigned votes = __ballot_sync(0xffffffff, v[threadIdx.x] > 0);
    if (threadIdx.x % 32 == __ffs(votes) - 1)
        first[threadIdx.x / 32] = threadIdx.x;
}
void run(const int *v, int *first) { first_hits<<<1, 128>>>(v, first); }
