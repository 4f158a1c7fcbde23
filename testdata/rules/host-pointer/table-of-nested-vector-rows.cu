// A device table is filled with the data() of the rows of a vector of vectors.
#include <vector>
__global__ void k(int *const *rows) { rows[threadIdx.x][0] = 1; }
int main() {
    const int h = 40;
    std::vector<std::vector<int>> m(h, std::vector<int>(70, 1));
    int *rows[h], **table;
    for (int r = 0; r < h; r++) rows[r] = m[r].data();
    cudaMalloc(&table, sizeof rows); cudaMemcpy(table, rows, sizeof rows, cudaMemcpyHostToDevice);
    k<<<1, h>>>(table); // want host-pointer
}
