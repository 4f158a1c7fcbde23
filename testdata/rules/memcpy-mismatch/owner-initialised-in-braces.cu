#include <memory>

std::shared_ptr<float> on_device(int count) {
    float *cells;
    cudaMalloc(&cells, count * sizeof(float));
    return {cells, [](float *p) { cudaFree(p); }};
}

void clear() {
    auto cells{on_device(8)};
    cudaMemset(cells.get(), 0, 8 * sizeof(float));
    cudaMemset(cells.get(), 0, 9 * sizeof(float)); // want memcpy-mismatch
}
