#include <torch/extension.h>
__global__ void add(const float *x, float *y) { y[threadIdx.x] += x[threadIdx.x]; }
void add_to(torch::Tensor x, torch::Tensor y) { // both are one layer's
    const at::DeviceGuard guard(x.device());
    add<<<1, 32, 0, at::cuda::getCurrentCUDAStream()>>>(x.data_ptr<float>(), y.data_ptr<float>());
}
