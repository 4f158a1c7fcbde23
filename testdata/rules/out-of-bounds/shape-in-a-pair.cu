// The grid and the block come back in a std::pair.
#include <utility>
__global__ void clear(int *v) {
    v[blockIdx.x * blockDim.x + threadIdx.x] = 0; // want out-of-bounds
}
static std::pair<dim3, dim3> shape(int n) { return {dim3((n + 63) / 64), dim3(64)}; }
int main() {
    int *v;
    cudaMalloc(&v, 100 * sizeof(int));
    std::pair<dim3, dim3> both = shape(100);
    clear<<<both.first, both.second>>>(v);
}
