// The address of the first element of a vector that the caller owns.
#include <vector>
__global__ void twice(float *v) { v[threadIdx.x] *= 2; }
void run(std::vector<float> &values) {
    twice<<<1, 64>>>(&values[0]); // want host-pointer
}
