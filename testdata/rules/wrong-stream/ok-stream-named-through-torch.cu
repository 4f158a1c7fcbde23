#include <c10/cuda/CUDAStream.h>
#include <torch/types.h>

__global__ void clear(float *out) { out[threadIdx.x] = 0; }

torch::Tensor zeros() {
    torch::Tensor out = torch::empty({32}, torch::kCUDA);
    clear<<<1, 32, 0, torch::cuda::getCurrentCUDAStream()>>>(out.data_ptr<float>());
    return out;
}
