// An array owned by std::unique_ptr.
#include <memory>
__global__ void fill(int *v) { v[threadIdx.x] = 1; }
int main() {
    std::unique_ptr<int[]> values(new int[64]);
    fill<<<1, 64>>>(values.get()); // want host-pointer
}
