// The stride is the whole grid's, and the start only the block's.
__global__ void halve(float *data, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) data[i] = 0.5f;
}

struct Field { float *begin, *end; };

void run(Field field) {
    int n = field.end - field.begin;
    halve<<<(n + 255) / 256, 256>>>(field.begin, n);
}
