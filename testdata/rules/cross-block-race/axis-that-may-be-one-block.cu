// With no launch, a store by row may be meant for one block along x. An update is not.
__global__ void row_results(const float *a, float *stored, float *added, int n) {
    float sum = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        sum += a[blockIdx.y * n + i];
    if (threadIdx.x == 0) {
        stored[blockIdx.y] = sum;
        added[blockIdx.y] += sum; // want cross-block-race
    }
}
