// Rows are 64 apart, and no caller asks for more columns.
__global__ void clear(float *rows, const int *columns) {
    for (int column = 0; column < columns[0]; column++)
        rows[threadIdx.x * 64 + column] = threadIdx.x;
}
void run(float *rows, const int *columns) { clear<<<1, 32>>>(rows, columns); }
