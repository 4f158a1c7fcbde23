__global__ void after_a_flag(float4 *out) {
    __shared__ int count;
    __shared__ float tile[128];
    if (threadIdx.x == 0)
        count = 1;
    tile[threadIdx.x % 128] = 0;
    __syncthreads();
    out[threadIdx.x * count] = ((float4 *)tile)[threadIdx.x % 32]; // want misaligned-access
}

__global__ void declared_aligned(float4 *out) {
    __shared__ int count;
    __shared__ __align__(16) float tile[128];
    alignas(sizeof(float4)) __shared__ float other[4];
    if (threadIdx.x == 0)
        count = 1;
    tile[threadIdx.x % 128] = other[threadIdx.x % 4] = 0;
    __syncthreads();
    out[threadIdx.x * count] = ((float4 *)tile)[threadIdx.x % 32];
    out[threadIdx.x * count] = *(float4 *)other;
}

__global__ void first_in_line(float4 *out) {
    __shared__ float tile[128];
    __shared__ int count;
    if (threadIdx.x == 0)
        count = 1;
    tile[threadIdx.x % 128] = 0;
    __syncthreads();
    out[threadIdx.x * count] = ((float4 *)tile)[threadIdx.x % 32];
}

__global__ void padded_rows(const float4 *in, float *out) {
    __shared__ alignas(16) float tile[8][33];
    *(float4 *)&tile[threadIdx.x / 8][threadIdx.x % 8 * 4] = in[threadIdx.x]; // want misaligned-access
    __syncthreads();
    out[threadIdx.x] = tile[threadIdx.x % 8][threadIdx.x / 8];
}

__global__ void carved(double *out, int n) {
    extern __shared__ int keys[];
    double *values = (double *)(keys + n);
    for (int i = threadIdx.x; i < n; i += blockDim.x) {
        keys[i] = i;
        values[i] = i; // want misaligned-access
    }
    __syncthreads();
    if (threadIdx.x == 0)
        *out = keys[0];
}

void run(float4 *in, float *out, double *total, int n) {
    padded_rows<<<1, 64>>>(in, out);
    carved<<<1, 128, n * 12>>>(total, n);
}
