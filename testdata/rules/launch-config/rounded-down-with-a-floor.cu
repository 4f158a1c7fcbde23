__global__ void clear(float *a, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        a[i] = 0;
}

void clearAll(float *a, int n) { clear<<<max(n / 256, 1), 256>>>(a, n); } // want launch-config

__global__ void clearInPasses(float *a, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        a[i] = 0;
}

void clearAllInPasses(float *a, int n) { clearInPasses<<<max(n / 256, 1), 256>>>(a, n); }
