// flags: --enable=non-contiguous
#include <torch/extension.h>

__global__ void number(float *out, long n) {
    long i = blockIdx.x * 256L + threadIdx.x;
    if (i < n) out[i] = i;
}

// A new tensor takes the order of another's strides, and none of its gaps.
torch::Tensor numbered(long rows) {
    auto packed = torch::zeros({rows, 34}, torch::kCUDA);
    auto out = torch::empty_like(packed.transpose(0, 1));
    number<<<(out.numel() + 255) / 256, 256, 0, at::cuda::getCurrentCUDAStream()>>>(out.data_ptr<float>(), out.numel()); // want non-contiguous
    return out;
}
