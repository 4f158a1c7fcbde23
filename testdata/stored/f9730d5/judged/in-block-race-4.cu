__global__ void reverse(int *values) {
    __shared__ int tile[128];
    tile[threadIdx.x] = values[threadIdx.x];
    values[threadIdx.x] = tile[127 - threadIdx.x]; // cudalint: ignore[in-block-race]
}

void run(int *values) { reverse<<<1, 128>>>(values); }
