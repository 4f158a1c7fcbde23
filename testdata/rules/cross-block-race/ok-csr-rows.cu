// Row ranges come from a table.
__global__ void scale_rows(const int *start, float *values, const float *factor) {
    for (int k = start[blockIdx.x] + threadIdx.x; k < start[blockIdx.x + 1]; k += blockDim.x)
        values[k] *= factor[blockIdx.x];
}
void run(const int *start, float *values, const float *factor, int rows) {
    scale_rows<<<rows, 32>>>(start, values, factor);
}
