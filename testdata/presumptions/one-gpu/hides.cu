#include <torch/extension.h>
__global__ void add(const float *x, float *y) { y[threadIdx.x] += x[threadIdx.x]; }
void gather(torch::Tensor remote, torch::Tensor local) { // from another GPU
    const at::DeviceGuard guard(local.device());
    auto stream = at::cuda::getCurrentCUDAStream();
    add<<<1, 32, 0, stream>>>(remote.data_ptr<float>(), local.data_ptr<float>()); // miss wrong-device
}
