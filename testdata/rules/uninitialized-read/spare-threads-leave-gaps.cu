// Spare threads store nothing in the tile that is then read whole.
__global__ void sum(const float *in, float *out, int n) {
    __shared__ float tile[128];
    if (threadIdx.x < n)
        tile[threadIdx.x] = in[threadIdx.x];
    __syncthreads();
    if (threadIdx.x < 64)
        out[threadIdx.x] = tile[threadIdx.x] + tile[threadIdx.x + 64]; // want uninitialized-read
}
void run(const float *in, float *out) { sum<<<1, 128>>>(in, out, 100); }
