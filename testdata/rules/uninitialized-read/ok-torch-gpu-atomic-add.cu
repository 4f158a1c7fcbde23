// flags: -arch=sm_90
#include <ATen/ATen.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <ATen/cuda/Atomic.cuh>

__global__ void fold(const float *in, float *bins, int64_t n) {
    int64_t i = (int64_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) gpuAtomicAdd(bins + i % 8, in[i]);
}

at::Tensor fold_by_eight(const at::Tensor &in) {
    TORCH_CHECK(in.is_cuda() && in.is_contiguous() && in.numel() > 0);
    const c10::cuda::CUDAGuard guard(in.device());
    at::Tensor bins = at::zeros({8}, in.options());
    fold<<<(in.numel() + 127) / 128, 128, 0, at::cuda::getCurrentCUDAStream()>>>(
        in.data_ptr<float>(), bins.data_ptr<float>(), in.numel());
    return bins;
}
