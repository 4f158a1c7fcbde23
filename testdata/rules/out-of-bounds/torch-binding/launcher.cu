#include <ATen/cuda/CUDAContext.h>

__global__ void fill_pairs(float *pairs) { pairs[blockIdx.x * 2 + threadIdx.x] = 1; }

void launch_pairs(const at::Tensor &x, at::Tensor &pairs) {
    fill_pairs<<<x.size(0), 2, 0, at::cuda::getCurrentCUDAStream()>>>(pairs.data_ptr<float>());
}
