template <int Copy> __global__ void scale_rows(float *data, int cols) {
    float *row = data + (size_t)blockIdx.x * cols;
    for (int i = threadIdx.x; i < cols / 4; i += blockDim.x)
        ((float4 *)row)[i] = make_float4(1, 1, 1, 1);
    for (int i = cols / 4 * 4 + threadIdx.x; i < cols; i += blockDim.x)
        row[i] = 1;
}

void with_check(float *data, int rows, int cols) {
    if (cols % 4 == 0)
        scale_rows<0><<<rows, 64>>>(data, cols);
}

bool can_vectorize(const float *data, int cols);

void with_unseen_check(float *data, int rows, int cols) {
    if (can_vectorize(data, cols))
        scale_rows<1><<<rows, 64>>>(data, cols);
}

// The tail shows that rows of any length are expected.
__global__ void fill_rows(float *data, int cols) {
    float *row = data + (size_t)blockIdx.x * cols;
    int i = 4 * (blockIdx.y * blockDim.x + threadIdx.x);
    if (i + 3 < cols)
        *(float4 *)(row + i) = make_float4(1, 1, 1, 1); // want misaligned-access
    else
        for (; i < cols; i++)
            row[i] = 1;
}

void fill(float *data, int rows, int cols) {
    fill_rows<<<dim3(rows, (cols + 1023) / 1024), 256>>>(data, cols);
}

__global__ void fill_pitched(float *data, int cols, int stride) {
    float *row = data + (size_t)blockIdx.x * stride;
    for (int i = threadIdx.x; i < cols / 4; i += blockDim.x)
        ((float4 *)row)[i] = make_float4(1, 1, 1, 1);
    if (threadIdx.x < cols % 4)
        row[cols / 4 * 4 + threadIdx.x] = 1;
}

// With no tail, whole vectors are this kernel's contract.
__global__ void copy4(const float *in, float *out, int n) {
    int i = 4 * (blockIdx.x * blockDim.x + threadIdx.x);
    if (i < n)
        *(float4 *)(out + i) = *(const float4 *)(in + i);
}

void halves(int n) {
    float *both;
    cudaMalloc(&both, 2 * n * sizeof(float));
    cudaMemset(both, 0, n * sizeof(float));
    copy4<<<(n + 1023) / 1024, 256>>>(both, both + n, n);
}

__global__ void clear_batch(float2 *batch) {
    batch[threadIdx.x] = make_float2(0, 0); // want misaligned-access
}

void batches(float *data, int count) {
    for (int i = 0; i < count; i++)
        clear_batch<<<1, 32>>>((float2 *)(data + 65 * i));
}

__global__ void mark(char *flags, int n) {
    for (int i = threadIdx.x; i < n; i += blockDim.x)
        flags[i] = 1;
}

__global__ void count(int *counts) {
    counts[threadIdx.x] = 0;
}

__global__ void count_after_flags(int *counts) {
    counts[threadIdx.x] = 0; // want misaligned-access
}

// An offset is the caller's to align, unless it is the length of what lies before.
void regions(char *workspace, int n, size_t offset) {
    mark<<<1, 64>>>(workspace, n);
    count<<<1, 64>>>((int *)(workspace + offset));
    count_after_flags<<<1, 64>>>((int *)(workspace + n));
}
