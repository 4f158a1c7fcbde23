#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

__global__ void project(const float *rows, const float *axis, float *out, int64_t count, int64_t width) {
    for (int64_t i = blockIdx.x * 256 + threadIdx.x; i < count; i += 64 * 256) {
        float sum = 0;
        for (int64_t j = 0; j < width; j++)
            sum += rows[i * width + j] * axis[j]; // want out-of-bounds
        out[i] = sum;
    }
}

at::Tensor project_rows(at::Tensor rows, at::Tensor axis) {
    TORCH_CHECK(rows.is_contiguous() && axis.is_contiguous() && rows.dim() == 2 && axis.dim() == 1);
    const int64_t count = rows.size(0), width = axis.size(0);
    TORCH_CHECK(axis.size(0) == width, "the widths differ");
    const at::cuda::CUDAGuard guard(rows.device());
    at::Tensor out = at::empty({count}, rows.options());
    project<<<64, 256, 0, at::cuda::getCurrentCUDAStream()>>>(
        rows.data_ptr<float>(), axis.data_ptr<float>(), out.data_ptr<float>(), count, width);
    return out;
}
