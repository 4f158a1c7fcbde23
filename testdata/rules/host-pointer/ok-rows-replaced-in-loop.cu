// A loop replaces every host row in the table by a device copy.
__global__ void clear(float **rows) { rows[blockIdx.x][threadIdx.x] = 0; }
void run(int count) {
    float **rows = new float *[count], **table;
    for (int r = 0; r < count; r++)
        rows[r] = new float[64]();
    for (int r = 0; r < count; r++) {
        float *copy;
        cudaMalloc(&copy, 256);
        cudaMemcpy(copy, rows[r], 256, cudaMemcpyHostToDevice);
        rows[r] = copy;
    }
    cudaMalloc(&table, count * sizeof(float *));
    cudaMemcpy(table, rows, count * sizeof(float *), cudaMemcpyHostToDevice);
    clear<<<count, 64>>>(table);
}
