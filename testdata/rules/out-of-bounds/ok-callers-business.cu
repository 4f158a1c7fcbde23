// Correct library code in which threads or indices go past n.
__global__ void window(const float *in, float *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float sum = 0;
    for (int k = 0; k < 200; k++) sum += in[i + k];
    out[i] = sum;
}
void run_window(const float *in, float *out, int n) { window<<<(n + 255) / 256, 256>>>(in, out, n); }

__global__ void fences(int *offsets, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i <= n) offsets[i] = 0;
}
void run_fences(int *offsets, int n) { fences<<<n / 256 + 1, 256>>>(offsets, n); }

__global__ void block_counts(const unsigned char *in, int *partial, int n) {
    __shared__ int counts[256];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    counts[threadIdx.x] = 0;
    __syncthreads();
    if (i < n) atomicAdd(&counts[in[i]], 1);
    __syncthreads();
    partial[i] = counts[threadIdx.x];
}
void run_counts(const unsigned char *in, int *partial, int n) { block_counts<<<(n + 255) / 256, 256>>>(in, partial, n); }

__global__ void seeded(const unsigned *seeds, unsigned *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned seed = seeds[i];
    for (; i < n; i += gridDim.x * blockDim.x) out[i] = seed;
}
void run_seeded(const unsigned *seeds, unsigned *out, int n) { seeded<<<(n + 255) / 256, 256>>>(seeds, out, n); }

__global__ void clamped(const float *in, float *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float value = in[min(i, n - 1)];
    if (i < n) out[i] = value;
}
void run_clamped(const float *in, float *out, int n) { clamped<<<(n + 255) / 256, 256>>>(in, out, n); }

__global__ void whole(float *a) { a[blockIdx.x * blockDim.x + threadIdx.x] += 1; }
void run_cleared(float *a, int n) {
    cudaMemset(a, 0, (n + 255) / 256 * 256 * sizeof(float));
    whole<<<(n + 255) / 256, 256>>>(a);
}

__global__ void planes(float *a, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) a[n + i] = a[i];
}
void run_planes(const float *first, float *a, int n) {
    cudaMemcpy(a, first, n * sizeof(float), cudaMemcpyHostToDevice);
    planes<<<(n + 255) / 256, 256>>>(a, n);
}

__global__ void pitched(float *a, int n, int pitch) {
    int x = (blockIdx.x * 32 + threadIdx.x) / 3;
    a[blockIdx.y * pitch + x] = 0;
}
void run_pitched(float *a, int n, int pitch) { pitched<<<dim3((n + 31) / 32, 8), 32>>>(a, n, pitch); }

void run_with_room(float *a, int n, int capacity) {
    if (capacity >= (n + 255) / 256 * 256) whole<<<(n + 255) / 256, 256>>>(a);
}

__global__ void vectors(float *a, int n) {
    int i = 4 * (blockIdx.x * blockDim.x + threadIdx.x);
    if (i < n) *reinterpret_cast<float4 *>(a + i) = make_float4(0, 0, 0, 0);
}
__global__ void vectors_then_scalars(float *a, int n) {
    int i = 4 * (blockIdx.x * blockDim.x + threadIdx.x);
    if (i >= n) return;
    if (i + 4 <= n) *reinterpret_cast<float4 *>(a + i) = make_float4(0, 0, 0, 0);
    else for (; i < n; i++) a[i] = 0;
}
void run_vectors(float *a, int n) {
    if (n % 4 == 0) vectors<<<(n + 1023) / 1024, 256>>>(a, n);
    else vectors_then_scalars<<<(n + 1023) / 1024, 256>>>(a, n);
}
