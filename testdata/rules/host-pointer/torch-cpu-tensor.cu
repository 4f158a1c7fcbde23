// flags: --disable=wrong-device,wrong-stream
// A tensor is on the CPU unless its options say otherwise.
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

__global__ void mark(float *y) { y[threadIdx.x] = 1; }

void on_the_cpu(torch::Tensor x) {
    auto typed = torch::zeros({32}, x.scalar_type()), moved = x.cpu(), counted = torch::arange(32);
    auto by_options = torch::ones({32}, torch::TensorOptions().dtype(x.dtype()));
    mark<<<1, 32>>>(typed.data_ptr<float>());      // want host-pointer
    mark<<<1, 32>>>(moved.data_ptr<float>());      // want host-pointer
    mark<<<1, 32>>>(counted.data_ptr<float>());    // want host-pointer
    mark<<<1, 32>>>(by_options.data_ptr<float>()); // want host-pointer
}

void within_reach(torch::Tensor x, torch::Tensor pinned_by_caller, torch::TensorOptions given) {
    TORCH_CHECK(pinned_by_caller.is_cpu());
    torch::Tensor all[] = {torch::zeros({32}, x.device()),
                           torch::zeros({32}, x.type()),
                           torch::zeros({32}, given),
                           torch::zeros({32}).to(x.device()),
                           torch::zeros({32}).cuda(),
                           torch::zeros({32}).type_as(x),
                           torch::zeros({32}).pin_memory(),
                           torch::zeros({32}, torch::Device("cuda:0")),
                           torch::zeros({32}, torch::TensorOptions().device(torch::kCUDA, 0)),
                           torch::zeros({32}, torch::TensorOptions().pinned_memory(true)),
                           torch::ones({1}) * x,
                           pinned_by_caller};
    for (const auto i : c10::irange(12))
        mark<<<1, 32>>>(all[i].data_ptr<float>());
}
