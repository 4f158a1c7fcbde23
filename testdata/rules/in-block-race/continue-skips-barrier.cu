// A uniform continue jumps over the closing barrier.
__global__ void gather(const float *in, float *out, int tiles) {
    __shared__ float tile[64];
    float sum = 0;
    for (int k = 0; k < tiles; k++) {
        tile[threadIdx.x] = in[k * 64 + threadIdx.x]; // want in-block-race
        __syncthreads();
        sum += tile[63 - threadIdx.x];
        if (k % 2 == 0)
            continue;
        __syncthreads();
    }
    out[threadIdx.x] = sum;
}
void run(const float *in, float *out) { gather<<<1, 64>>>(in, out, 8); }
