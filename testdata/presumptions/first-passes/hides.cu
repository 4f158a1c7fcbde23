// Rows are 4 apart, and the caller asks for 64 columns.
__global__ void clear(float *rows, const int *columns) {
    for (int column = 0; column < columns[0]; column++)
        rows[threadIdx.x * 4 + column] = threadIdx.x; // miss in-block-race
}
void run(float *rows, const int *columns) { clear<<<1, 32>>>(rows, columns); }
