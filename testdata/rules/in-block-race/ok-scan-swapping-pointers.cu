// A scan swaps two pointers into one array.
__global__ void scan(int *v) {
    extern __shared__ int pool[];
    int t = threadIdx.x, *from = pool, *to = pool + blockDim.x;
    from[t] = v[t];
    __syncthreads();
    for (int gap = 1; gap < blockDim.x; gap *= 2) {
        to[t] = t >= gap ? from[t] + from[t - gap] : from[t];
        __syncthreads();
        int *kept = from;
        from = to;
        to = kept;
    }
    v[t] = from[t];
}
void run(int *v) { scan<<<1, 128, 256 * sizeof(int)>>>(v); }
