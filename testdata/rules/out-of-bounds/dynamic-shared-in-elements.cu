__global__ void stage(float *a, int n) {
    extern __shared__ float row[];
    for (int j = threadIdx.x; j < n; j += blockDim.x) row[j] = a[j]; // want out-of-bounds
    __syncthreads();
    a[threadIdx.x] = row[0];
}
void run(float *a, int n) { stage<<<1, 256, n>>>(a, n); }
