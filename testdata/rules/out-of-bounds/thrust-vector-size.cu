// The grid is rounded up over a device_vector.
#include <thrust/device_vector.h>
__global__ void fill(int *v) {
    v[blockIdx.x * blockDim.x + threadIdx.x] = 1; // want out-of-bounds
}
int main() {
    thrust::device_vector<int> v(1000);
    fill<<<(v.size() + 255) / 256, 256>>>(thrust::raw_pointer_cast(v.data()));
}
