// The buffer is padded, but the kernel is given the bare width.
__global__ void label(int *a, int stride) {
    a[blockIdx.y * stride + blockIdx.x * blockDim.x + threadIdx.x] = blockIdx.y; // want unpadded-index
}
void run(int w, int h) {
    int padded = (w + 31) & ~31, *a;
    cudaMalloc(&a, padded * h * sizeof(int));
    label<<<dim3(padded / 32, h), 32>>>(a, w);
}
