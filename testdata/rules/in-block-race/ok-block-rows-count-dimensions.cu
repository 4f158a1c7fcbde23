// Each of up to three rows of the block fills one axis.
__global__ void fill(float *x, float *y, float *z, int dimensions) {
    float *axis = threadIdx.y == 0 ? x : threadIdx.y == 1 ? y : z;
    axis[threadIdx.x] = threadIdx.y + dimensions;
}
void run(float *x, float *y, float *z, int dimensions) {
    fill<<<1, dim3(16, dimensions)>>>(x, y, z, dimensions);
}
