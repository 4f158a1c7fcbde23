// A third grid axis splits the sum, and its slices add to the same cell.
__global__ void matvec(const float *a, const float *x, float *y, int cols) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int k = blockIdx.z; k < cols; k += gridDim.z)
        sum += a[row * cols + k] * x[k];
    y[row] += sum; // want cross-block-race
}
void run(const float *a, const float *x, float *y, int cols) { matvec<<<dim3(2, 1, 4), 128>>>(a, x, y, cols); }
