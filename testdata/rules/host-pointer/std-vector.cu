// The data of a std::vector.
#include <vector>
__global__ void twice(float *v) { v[threadIdx.x] *= 2; }
int main() {
    std::vector<float> values(64, 1.0f);
    twice<<<1, 64>>>(values.data()); // want host-pointer
}
