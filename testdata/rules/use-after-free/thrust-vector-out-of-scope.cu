// The raw pointer outlives its device_vector.
#include <thrust/device_vector.h>
__global__ void fill(float *v) { v[threadIdx.x] = 0; }
int main() {
    float *raw;
    {
        thrust::device_vector<float> v(64);
        raw = thrust::raw_pointer_cast(v.data());
    }
    fill<<<1, 64>>>(raw); // want use-after-free
}
