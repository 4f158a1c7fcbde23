__global__ void tiles(const float *q, float *out, int m) {
    __shared__ float tile[256];
    float sum = 0;
    for (int t = 0; t < m; t += 256) {
        tile[threadIdx.x] = t + threadIdx.x >= m ? 0 : q[t + threadIdx.x];
        __syncthreads();
        sum += tile[255 - threadIdx.x];
        __syncthreads();
    }
    out[threadIdx.x] = sum;
}
void run_tiles(const float *q, float *out, int m) { tiles<<<1, 256>>>(q, out, m); }

__global__ void unrolled(float *a, int n) {
    for (int i = blockIdx.x * 1024 + threadIdx.x; i < n; i += gridDim.x * 1024)
        for (int j = 0; j < 4 && i + j * 256 < n; j++)
            a[i + j * 256] = 0;
}
void run_unrolled(float *a, int n) { unrolled<<<64, 256>>>(a, n); }
