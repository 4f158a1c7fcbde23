// flags: --disable=wrong-device,wrong-stream
// The host may read a tensor unless the code shows it to be on a GPU.
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

int first_length(torch::Tensor lengths) {
    AT_ASSERTM(lengths.type().is_cuda(), "lengths must be a CUDA tensor");
    return lengths.accessor<int, 1>()[0]; // want device-pointer-on-host
}

void set_first(int n) {
    auto flags = torch::zeros({n}, torch::dtype(torch::kInt).device(torch::kCUDA));
    flags.data_ptr<int>()[0] = 1; // want device-pointer-on-host
}

int after_copy(torch::Tensor lengths) {
    TORCH_CHECK(lengths.device().is_cuda());
    lengths = lengths.to(torch::kCPU);
    return lengths.data_ptr<int>()[0];
}

int anywhere(torch::Tensor lengths) { return lengths.data_ptr<int>()[0]; }

__global__ void one(int *y) { y[0] = 1; }

torch::Tensor on_either(torch::Tensor x) {
    auto y = torch::empty({1}, x.options());
    int *data = y.data_ptr<int>();
    if (x.is_cuda())
        one<<<1, 1>>>(data);
    else
        data[0] = 1;
    return y;
}
