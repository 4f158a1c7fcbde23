// flags: -arch=sm_90
#include <ATen/ATen.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <ATen/cuda/DeviceUtils.cuh>

__global__ void positive_row_sums(const float *in, float *out) {
    float value = in[blockIdx.x * 32 + threadIdx.x];
    if (WARP_BALLOT(value < 0)) return;
    value += __shfl_xor_sync(0xffffffff, value, 16);
    for (int step = 8; step > 0; step /= 2) value += WARP_SHFL_XOR(value, step);
    out[blockIdx.x] = value;
}

at::Tensor row_sums(const at::Tensor &rows) {
    TORCH_CHECK(rows.is_cuda() && rows.is_contiguous() && rows.dim() == 2);
    TORCH_CHECK(rows.size(0) > 0 && rows.size(0) <= 65536 && rows.size(1) == 32);
    const c10::cuda::CUDAGuard guard(rows.device());
    at::Tensor sums = at::zeros({rows.size(0)}, rows.options());
    positive_row_sums<<<rows.size(0), 32, 0, at::cuda::getCurrentCUDAStream()>>>(
        rows.data_ptr<float>(), sums.data_ptr<float>());
    return sums;
}
