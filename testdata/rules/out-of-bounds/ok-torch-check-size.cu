#include <ATen/ATen.h>
#include <ATen/TensorUtils.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

__global__ void copy_rows(const float *in, float *out, int64_t n) {
    int64_t i = (int64_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = in[i];
}

at::Tensor copy_points(const at::Tensor &points) {
    at::TensorArg named{points, "points", 1};
    at::checkDim("copy_points", named, 2);
    at::checkSize("copy_points", named, 1, 3);
    const c10::cuda::CUDAGuard guard(points.device());
    at::Tensor out = at::empty({points.size(0), 3}, points.options());
    int64_t n = points.size(0) * points.size(1);
    copy_rows<<<(n + 127) / 128, 128, 0, at::cuda::getCurrentCUDAStream()>>>(
        points.data_ptr<float>(), out.data_ptr<float>(), n);
    return out;
}
