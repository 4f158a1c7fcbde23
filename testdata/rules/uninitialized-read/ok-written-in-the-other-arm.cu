__global__ void halves(int *out) {
    __shared__ int s[32];
    int t = threadIdx.x;
    if (t < 16) { s[t] = 1; __syncwarp(); out[t] = s[t + 16]; }
    else { s[t] = 2; __syncwarp(); out[t] = s[t - 16]; }
}
// Garbage that is only moved, in a statement that runs over two lines.
__global__ void shift(int *out) {
    __shared__ int from[64], to[64];
    if (threadIdx.x < 16) from[threadIdx.x] = 1;
    __syncthreads();
    to[threadIdx.x] =
        from[threadIdx.x];
    __syncthreads();
    out[threadIdx.x] = to[0];
}
void run(int *out) { halves<<<1, 32>>>(out); shift<<<1, 32>>>(out); }
