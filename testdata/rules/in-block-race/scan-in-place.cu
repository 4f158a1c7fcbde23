// One statement reads a neighbour and writes what the neighbour reads.
__global__ void scan(int *v) {
    __shared__ int s[128];
    int t = threadIdx.x;
    s[t] = v[t];
    __syncthreads();
    for (int gap = 1; gap < 128; gap *= 2) {
        if (t >= gap)
            s[t] += s[t - gap]; // want in-block-race
        __syncthreads();
    }
    v[t] = s[t];
}
void run(int *v) { scan<<<1, 128>>>(v); }
