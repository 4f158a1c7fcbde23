__global__ void clear(float4 *data, int count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        data[i] = make_float4(0, 0, 0, 0);
}

__global__ void mark_rows(float4 *data, int vectors) { data[blockIdx.x * vectors].x = 1; }

// The second launch is given a quotient too, but takes over no remainder.
void reset(float4 *data, int rows, int width) {
    int vectors = width / 4, count = rows * vectors;
    clear<<<count / 256, 256>>>(data, count); // want launch-config
    mark_rows<<<rows, 1>>>(data, vectors);
}
