// A matrix view hides the row arithmetic.
struct Matrix {
    float *cells;
    int cols;
    __device__ float *row(int r) const { return cells + r * cols; }
};
__global__ void bump(Matrix m) {
    m.row(blockIdx.y)[blockIdx.x * blockDim.x + threadIdx.x] += 1; // want unpadded-index
}
void run(float *cells) { bump<<<dim3((70 + 31) / 32, 12), 32>>>(Matrix{cells, 70}); }
