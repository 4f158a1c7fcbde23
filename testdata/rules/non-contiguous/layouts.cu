// flags: --enable=non-contiguous --disable=wrong-device,wrong-stream
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

__global__ void dense(float *y) { y[threadIdx.x] = 1; }
__global__ void strided(float *y, int64_t stride) { y[threadIdx.x * stride] = 1; }
__global__ void first(float *y) { y[0] = 1; }
__global__ void accessed(torch::PackedTensorAccessor64<float, 1> y) { y[threadIdx.x] = 1; }

void turned(torch::Tensor x) {
    auto columns = x.contiguous().transpose(0, 1);
    dense<<<1, 32>>>(columns.data_ptr<float>()); // want non-contiguous
}

void made_alike(torch::Tensor x) {
    auto y = torch::empty_like(x);
    dense<<<1, 32>>>(y.data_ptr<float>()); // want non-contiguous
}

void only_if_given(torch::Tensor x, c10::optional<torch::Tensor> bias) {
    TORCH_CHECK(x.is_contiguous());
    if (bias)
        dense<<<1, 32>>>(bias->data_ptr<float>()); // want non-contiguous
}

void checked(torch::Tensor x, torch::Tensor late, c10::optional<torch::Tensor> bias) {
    float *early = late.data_ptr<float>();
    TORCH_CHECK(x.is_contiguous() && late.is_contiguous());
    if (bias.has_value())
        TORCH_CHECK(bias.value().is_contiguous());
    dense<<<1, 32>>>(early);
    dense<<<1, 32>>>(x[1].data_ptr<float>());
    dense<<<1, 32>>>(torch::empty_like(x).data_ptr<float>());
    if (bias.has_value())
        dense<<<1, 32>>>(bias.value().data_ptr<float>());
}

void made_dense(torch::Tensor x, torch::Tensor y) {
    if (!y.is_contiguous())
        y = y.contiguous();
    dense<<<1, 32>>>(y.data_ptr<float>());
    dense<<<1, 32>>>(torch::empty_like(x, {}, at::MemoryFormat::Contiguous).data_ptr<float>());
}

void heeded(torch::Tensor a, torch::Tensor b, torch::Tensor c, torch::Tensor d) {
    strided<<<1, 32>>>(a.data_ptr<float>(), a.stride(0));
    first<<<1, 1>>>(b.data_ptr<float>());
    accessed<<<1, 32>>>(c.packed_accessor64<float, 1>());
    TORCH_CHECK(d.is_contiguous(at::MemoryFormat::ChannelsLast));
    dense<<<1, 32>>>(d.data_ptr<float>());
}
