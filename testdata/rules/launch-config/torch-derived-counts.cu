#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

template <class T> __global__ void clear(T *data, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        data[i] = T{};
}

torch::Tensor one_for_each_point(torch::Tensor points) {
    c10::cuda::CUDAGuard guard(points.device());
    int n = points.view({-1, 3}).size(0);
    auto out = torch::empty({n}, points.options());
    auto stream = at::cuda::getCurrentCUDAStream();
    clear<<<n / 256, 256, 0, stream>>>(out.data_ptr<float>(), n); // want launch-config
    return out;
}

// This remainder is that of the vectors, and not of the grid.
void clear_vectors(torch::Tensor x) {
    c10::cuda::CUDAGuard guard(x.device());
    TORCH_CHECK(x.is_contiguous() && x.numel() % 4 == 0);
    int n = x.numel() / 4;
    auto stream = at::cuda::getCurrentCUDAStream();
    clear<<<n / 256, 256, 0, stream>>>((float4 *)x.data_ptr<float>(), n); // want launch-config
}

__global__ void mark(float *data, int n) {
    if (threadIdx.x < n)
        data[threadIdx.x] = 1;
}

torch::Tensor scaled(torch::Tensor x, double factor) {
    c10::cuda::CUDAGuard guard(x.device());
    int n = x.size(0) * factor;
    auto out = torch::empty({n}, x.options());
    auto stream = at::cuda::getCurrentCUDAStream();
    mark<<<(n + 255) / 256, 256, 0, stream>>>(out.data_ptr<float>(), n); // want launch-config
    return out;
}
