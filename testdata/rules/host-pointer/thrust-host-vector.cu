// raw_pointer_cast of a host_vector is still host memory.
#include <thrust/host_vector.h>
__global__ void twice(float *v) { v[threadIdx.x] *= 2; }
int main() {
    thrust::host_vector<float> values(64, 1.0f);
    twice<<<1, 64>>>(thrust::raw_pointer_cast(values.data())); // want host-pointer
}
