#include <tuple>

__global__ void scale(float *data, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        data[i] *= 2;
}

std::tuple<dim3, dim3> shape_for(int n) { return std::make_tuple(dim3(n / 256), dim3(256)); }
std::tuple<long, short> counts_for(int n) { return {n / 256, 256}; }

void bound(float *data, int n) {
    auto [grid, block] = shape_for(n);
    scale<<<grid, block>>>(data, n); // want launch-config
}

void tied(float *data, int n) {
    int blocks, threads;
    std::tie(blocks, threads) = counts_for(n);
    scale<<<blocks, threads>>>(data, n); // want launch-config
}

void indexed(float *data, int n) {
    const auto counts = counts_for(n);
    scale<<<std::get<0>(counts), std::get<1>(counts)>>>(data, n); // want launch-config
}

void rounded_up(float *data, int n) {
    int blocks;
    std::tie(blocks, std::ignore) = counts_for(n + 255);
    scale<<<blocks, 256>>>(data, n);
}

// An element that is asked for by its type is not the first.
void by_type(float *data, int n) {
    std::tuple<int, unsigned> counts(n / 256, (n + 255) / 256);
    scale<<<std::get<unsigned>(counts), 256>>>(data, n);
}
