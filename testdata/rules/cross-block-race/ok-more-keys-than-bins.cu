// Of more than 256 bytes, two are equal.
__global__ void histogram(const unsigned char *bytes, int *bins, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        atomicAdd(&bins[bytes[i]], 1);
}

void run(const unsigned char *bytes, int *bins, int n) { histogram<<<64, 128>>>(bytes, bins, n); }
