// The tensor of the stable ABI.
#include <torch/csrc/stable/accelerator.h>
#include <torch/csrc/stable/library.h>
#include <torch/csrc/stable/ops.h>

using torch::stable::Tensor;

__global__ void halve(const float *x, float *y, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i <= n)
        y[i] = 0.5f; // want out-of-bounds
}

Tensor halved(const Tensor &x) {
    STD_TORCH_CHECK(x.scalar_type() == torch::headeronly::ScalarType::Float);
    const torch::stable::accelerator::DeviceGuard guard(x.get_device_index());
    Tensor y = torch::stable::new_empty(x, {x.numel()});
    void *stream = nullptr;
    TORCH_ERROR_CODE_CHECK(aoti_torch_get_current_cuda_stream(x.get_device_index(), &stream));
    halve<<<(x.numel() + 255) / 256, 256, 0, (cudaStream_t)stream>>>(
        x.const_data_ptr<float>(), y.mutable_data_ptr<float>(), x.numel());
    return y;
}

STABLE_TORCH_LIBRARY_IMPL(example, CUDA, m) { m.impl("halved", TORCH_BOX(&halved)); }
