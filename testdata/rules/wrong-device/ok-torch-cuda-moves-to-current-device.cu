// flags: -arch=sm_90
#include <ATen/ATen.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/library.h>

__global__ void negate(const float *in, float *out, int64_t n) {
    int64_t i = (int64_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = -in[i];
}

at::Tensor negated_anywhere(const at::Tensor &given) {
    at::Tensor in = given.cuda().contiguous();
    at::Tensor out = at::empty_like(in);
    int64_t n = in.numel();
    if (n == 0) return out;
    negate<<<(n + 127) / 128, 128, 0, at::cuda::getCurrentCUDAStream()>>>(
        in.data_ptr<float>(), out.data_ptr<float>(), n);
    return out;
}

TORCH_LIBRARY(anywhere, library) { library.def("negated", &negated_anywhere); }
