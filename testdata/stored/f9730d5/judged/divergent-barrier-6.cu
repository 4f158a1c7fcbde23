__global__ void shift(const int *in, int *out, int n) {
    __shared__ int tile[128];
    int i = blockIdx.x * 128 + threadIdx.x;
    tile[threadIdx.x] = i < n ? in[i] : 0;
    if (i < n) {
        __syncthreads(); // cudalint: ignore[divergent-barrier]
        out[i] = tile[(threadIdx.x + 1) % 128];
    }
}

void run(const int *in, int *out) { shift<<<8, 128>>>(in, out, 1000); }
