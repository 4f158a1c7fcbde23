// Half of the lanes call a collective with the full mask.
__global__ void vote(const int *v, unsigned *out) {
    unsigned votes = 0;
    if (threadIdx.x % 2 == 0)
        votes = __ballot_sync(0xffffffff, v[threadIdx.x] > 0); // want divergent-barrier
    out[threadIdx.x] = votes;
}
void run(const int *v, unsigned *out) { vote<<<1, 32>>>(v, out); }
