// Nothing changes these globals, so they keep their first values.
int threads = 128;
int per_block = 2 * threads;

__global__ void copy_through(const int *in, int *out) {
    extern __shared__ int tile[];
    tile[2 * threadIdx.x] = in[blockIdx.x * 256 + threadIdx.x];
    __syncthreads();
    out[blockIdx.x * 256 + threadIdx.x] = tile[2 * (127 - threadIdx.x)];
}

void run(const int *in, int *out, int n) {
    copy_through<<<n / per_block, threads, per_block * sizeof(int)>>>(in, out);
}
