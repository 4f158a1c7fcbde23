// The row table is on the device, and the rows are not.
__global__ void clear(float **rows) { rows[blockIdx.x][threadIdx.x] = 0; }
int main() {
    float *rows[8], **table;
    for (int r = 0; r < 8; r++)
        rows[r] = new float[64];
    cudaMalloc(&table, sizeof rows);
    cudaMemcpy(table, rows, sizeof rows, cudaMemcpyHostToDevice);
    clear<<<8, 64>>>(table); // want host-pointer
}
