__global__ void totals(const float *cells, float *sums, int rows, int cols) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < cols) sums[i] = cells[i]; // want out-of-bounds
}
struct Table { int rows, cols; float *cells, *sums; };
void table_open(Table **out, int rows, int cols) {
    Table *table = new Table;
    table->rows = rows;
    table->cols = cols;
    cudaMalloc(&table->cells, sizeof(float) * rows * cols);
    cudaMalloc(&table->sums, sizeof(float) * rows);
    *out = table;
}
void table_total(Table *t) { totals<<<(t->cols + 63) / 64, 64>>>(t->cells, t->sums, t->rows, t->cols); }
