// A device_vector, filled from a host_vector.
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
__global__ void twice(float *v) { v[threadIdx.x] *= 2; }
int main() {
    thrust::host_vector<float> host(64, 1.0f);
    thrust::device_vector<float> values = host;
    twice<<<1, 64>>>(thrust::raw_pointer_cast(values.data()));
}
