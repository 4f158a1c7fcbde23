__global__ void clearPadded(float *a) { a[blockIdx.x * 256 + threadIdx.x] = 0; }

// The buffer that is kept was made as the new one would be.
void withRoom(float **scratch, int *capacity, int n) {
    int blocks = (n + 255) / 256;
    if (blocks * 256 > *capacity) {
        cudaFree(*scratch);
        cudaMalloc(scratch, blocks * 256 * sizeof(float));
        *capacity = blocks * 256;
    }
    clearPadded<<<blocks, 256>>>(*scratch);
}

__global__ void clearExact(float *a) { a[blockIdx.x * 256 + threadIdx.x] = 0; } // want out-of-bounds

void withoutRoom(float **scratch, int *capacity, int n) {
    if (n > *capacity) {
        cudaFree(*scratch);
        cudaMalloc(scratch, n * sizeof(float));
        *capacity = n;
    }
    clearExact<<<(n + 255) / 256, 256>>>(*scratch);
}
