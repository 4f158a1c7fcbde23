// The caller's stride is presumed wide enough.
__global__ void label(int *a, int stride) { a[blockIdx.y * stride + blockIdx.x * 32 + threadIdx.x] = blockIdx.y; }
void run(int *a, int w, int h, int stride) { label<<<dim3((w + 31) / 32, h), 32>>>(a, stride); }
