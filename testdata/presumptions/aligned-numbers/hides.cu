__global__ void clear_rows(float *data, const int *starts) {
    float4 *row = (float4 *)(data + starts[blockIdx.x]);
    row[threadIdx.x] = make_float4(0, 0, 0, 0); // miss misaligned-access
}

// Stores 0, 129, 258 and so on.
__global__ void pack_rows(int *starts) {
    starts[threadIdx.x] = 129 * threadIdx.x;
}
