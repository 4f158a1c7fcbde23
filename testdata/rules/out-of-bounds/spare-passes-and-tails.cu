__global__ void tiles(const float *a, float *out, int depth) {
    __shared__ float tile[32];
    float sum = 0;
    for (int t = 0; t < (depth + 31) / 32; t++) {
        tile[threadIdx.x] = a[blockIdx.x * depth + t * 32 + threadIdx.x]; // want out-of-bounds
        __syncthreads();
        sum += tile[31 - threadIdx.x];
        __syncthreads();
    }
    out[blockIdx.x * 32 + threadIdx.x] = sum;
}
void run_tiles(const float *a, float *out, int rows, int depth) { tiles<<<rows, 32>>>(a, out, depth); }

__global__ void quads(float *a, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (4 * i < n) reinterpret_cast<float4 *>(a)[i] = make_float4(0, 0, 0, 0); // want out-of-bounds
}
void run_quads(float *a, int n) { int vectors = (n + 3) / 4; quads<<<(vectors + 255) / 256, 256>>>(a, n); }

__global__ void chunks(float *a, int n) {
    int first = blockIdx.x * 1024 + threadIdx.x;
    if (first < n)
        for (int k = 0; k < 4; k++) a[first + k * 256] = 0; // want out-of-bounds
}
void run_chunks(float *a, int n) { chunks<<<(n + 1023) / 1024, 256>>>(a, n); }

__global__ void pairs(const int *a, int *sums, int n) {
    int sum = 0;
    for (int i = blockIdx.x * 256 + threadIdx.x; i < n; i += gridDim.x * 256)
        sum += a[i] + a[i + 128]; // want out-of-bounds
    atomicAdd(sums, sum);
}
void run_pairs(const int *a, int *sums, int n) { pairs<<<16, 128>>>(a, sums, n); }

__global__ void first_lane(float *a, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (4 * i < n) reinterpret_cast<float4 *>(a)[i] = make_float4(0, 0, 0, 0); // want out-of-bounds
}
void run_first_lane(float *a, int n) { first_lane<<<(n + 1023) / 1024, 256>>>(a, n); }

__global__ void a_grid_on(const int *a, int *sums, int n) {
    int sum = 0, all = gridDim.x * blockDim.x;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += 2 * all)
        sum += a[i] + a[i + all]; // want out-of-bounds
    atomicAdd(sums, sum);
}
void run_a_grid_on(const int *a, int *sums, int n) { a_grid_on<<<16, 128>>>(a, sums, n); }
