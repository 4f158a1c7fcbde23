// flags: --enable=unchecked-size
__global__ void row_maxima(const float *a, float *best, short n) {
    const float *row = a + blockIdx.x * n;
    float most = threadIdx.x >= n ? 0 : row[threadIdx.x];
    for (int i = threadIdx.x; i < n; i += 256) most = fmaxf(most, row[i]);
    best[blockIdx.x * 256 + threadIdx.x] = most;
}
void run(const float *a, float *best, short n) { row_maxima<<<8, 256>>>(a, best, n); }
