// A caller's tensor may be on any GPU.
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

__global__ void mark(float *y) { y[threadIdx.x] = 1; }
using at::cuda::getCurrentCUDAStream;

void no_guard(torch::Tensor x) {
    mark<<<1, 32, 0, getCurrentCUDAStream()>>>(x.data_ptr<float>()); // want wrong-device
}

// One finding tells of both.
void guard_with_no_name(torch::Tensor x) {
    at::cuda::CUDAGuard{x.device()};
    mark<<<1, 32, 0, getCurrentCUDAStream()>>>(x.data_ptr<float>());
}

void stream_before_guard(torch::Tensor x) {
    auto stream = getCurrentCUDAStream();
    const at::cuda::CUDAGuard guard(x.device());
    mark<<<1, 32, 0, stream>>>(x.data_ptr<float>()); // want wrong-device
}

TORCH_LIBRARY_IMPL(example, CUDA, m) { m.impl("no_guard", TORCH_FN(no_guard)); }
PYBIND11_MODULE(example, m) { m.def("stream_before_guard", &stream_before_guard); }
