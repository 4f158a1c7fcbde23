// flags: --disable=wrong-device
// PyTorch expects all work on its current stream.
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

__global__ void mark(float *y) { y[threadIdx.x] = 1; }

void on_the_default(torch::Tensor x) {
    mark<<<1, 32>>>(x.data_ptr<float>()); // want wrong-stream
}

void on_the_current(torch::Tensor x) {
    cudaStream_t stream = c10::cuda::getCurrentCUDAStream().stream();
    cudaMemsetAsync(x.data_ptr(), 0, 128, stream);
    mark<<<1, 32, 0, stream>>>(x.data_ptr<float>());
}
