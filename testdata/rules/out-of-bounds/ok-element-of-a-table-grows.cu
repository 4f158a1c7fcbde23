#include <vector>

__global__ void clear(float *values) { values[threadIdx.x] = 0; }

struct Row {
    float *values;
};

// Another method makes any element larger.
struct Table {
    std::vector<float *> columns;
    Row *rows;
    Table() : columns(2), rows(new Row[2]) {
        for (int i = 0; i < 2; i++) {
            cudaMalloc(&columns[i], 64);
            cudaMalloc(&rows[i].values, 64);
        }
    }
    void clear_grown();
};

void grow(float **column) { cudaMalloc(column, 1024); }
void replace(Row *row, float *values) { row->values = values; }

void Table::clear_grown() {
    clear<<<1, 256>>>(columns[1]);
    clear<<<1, 256>>>(rows[1].values);
}
