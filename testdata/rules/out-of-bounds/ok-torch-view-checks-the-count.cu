// flags: -arch=sm_90
#include <ATen/ATen.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

__global__ void negate(const float *in, float *out, int64_t n) {
    int64_t i = (int64_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = -in[i];
}

at::Tensor negated_tiles(const at::Tensor &rows) {
    TORCH_CHECK(rows.is_cuda() && rows.is_contiguous() && rows.dim() == 2 && rows.numel() > 0);
    const c10::cuda::CUDAGuard guard(rows.device());
    at::Tensor tiles = rows.view({rows.size(0), 8, 8});
    at::Tensor out = at::empty_like(tiles);
    int64_t n = rows.numel();
    negate<<<(n + 127) / 128, 128, 0, at::cuda::getCurrentCUDAStream()>>>(
        tiles.data_ptr<float>(), out.data_ptr<float>(), n);
    return out;
}
