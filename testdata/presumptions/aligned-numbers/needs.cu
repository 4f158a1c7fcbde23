// Callers pad each row to whole vectors.
__global__ void clear_rows(float *data, int stride) {
    float4 *row = (float4 *)(data + blockIdx.x * stride);
    row[threadIdx.x] = make_float4(0, 0, 0, 0);
}
