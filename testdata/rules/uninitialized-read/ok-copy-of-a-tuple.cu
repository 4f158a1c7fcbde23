#include <tuple>
#include <vector>

void allocate_all(const std::vector<std::tuple<int, int, float>> &problems, float **buffers) {
    for (auto problem : problems) {
        int rows, columns;
        float tolerance;
        std::tie(rows, columns, tolerance) = problem;
        cudaMalloc(buffers++, rows * columns * sizeof(float));
    }
}
