// The ways to select a tensor's device.
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

__global__ void mark(float *y) { y[threadIdx.x] = 1; }

static void launch(const torch::Tensor &x) {
    mark<<<1, 32, 0, at::cuda::getCurrentCUDAStream(x.get_device())>>>(x.data_ptr<float>());
}

void by_device(torch::Tensor x, torch::Tensor y) {
    const at::DeviceGuard guard(x.device());
    launch(y);
}

void by_optional(torch::Tensor x) {
    const at::cuda::OptionalCUDAGuard guard(at::device_of(x));
    launch(x + x);
    launch(x);
}

void by_index(torch::Tensor x) {
    at::cuda::CUDAGuard guard{(char)x.get_device()};
    launch(x);
}

void later(torch::Tensor x) {
    at::cuda::OptionalCUDAGuard guard;
    guard.set_index(x.device().index());
    launch(x);
}

void by_runtime(torch::Tensor x) {
    cudaSetDevice(x.get_device());
    launch(x);
}

void by_stream(torch::Tensor x) {
    const at::cuda::CUDAStreamGuard guard(at::cuda::getCurrentCUDAStream(x.get_device()));
    launch(x);
}

void by_check(torch::Tensor x) {
    TORCH_CHECK(x.get_device() == c10::cuda::current_device());
    launch(x);
}

void on_the_current_device() { launch(torch::empty({32}, torch::kCUDA)); }

// Whoever calls it through the table may have selected the device.
static void registered(torch::Tensor x) { launch(x); }
void (*table[1])(torch::Tensor);
void set_up() { table[0] = registered; }

// Work that is spread over every GPU is meant to reach the tensor from each.
void on_each(torch::Tensor x) {
    for (const auto device : c10::irange(c10::cuda::device_count())) {
        cudaSetDevice(device);
        mark<<<1, 32, 0, at::cuda::getCurrentCUDAStream()>>>(x.data_ptr<float>() + 32 * device);
    }
}
