// flags: --disable=wrong-stream,wrong-device
#include <torch/extension.h>
__global__ void lengths(const long *splits, const float *points, long *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    out[i] = splits[i + 1] - splits[i];
    out[i] += points[3 * i + 2] > 0;
}
void run(torch::Tensor splits, torch::Tensor points, torch::Tensor out) {
    TORCH_CHECK(splits.is_cuda() && splits.is_contiguous() && points.is_contiguous() && out.is_contiguous());
    int n = splits.size(0) - 1;
    TORCH_CHECK(points.size(0) == n);
    lengths<<<(n + 127) / 128, 128>>>(splits.data_ptr<long>(), points.data_ptr<float>(), out.data_ptr<long>(), n);
}
