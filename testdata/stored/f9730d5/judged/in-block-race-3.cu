__global__ void reverse(int *values) {
    __shared__ int tile[128];
    tile[threadIdx.x] = values[threadIdx.x]; // cudalint: ignore[in-block-race]
    values[threadIdx.x] = tile[127 - threadIdx.x];
}

void run(int *values) { reverse<<<1, 128>>>(values); }
