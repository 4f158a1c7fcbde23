#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>
#include <torch/extension.h>

using Plane = torch::PackedTensorAccessor32<float, 2>;

// A tensor's own width is no leading dimension with room to spare.
__global__ void fill(Plane out) {
    out[blockIdx.y][blockIdx.x * blockDim.x + threadIdx.x] = 1; // want out-of-bounds
}

__global__ void fillGuarded(Plane out, int width) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    if (x < width)
        out[blockIdx.y][x] = 1;
}

void fillRows(torch::Tensor out, int width, int height) {
    c10::cuda::CUDAGuard guard(out.device());
    dim3 grid((width + 63) / 64, height);
    auto stream = c10::cuda::getCurrentCUDAStream();
    fill<<<grid, 64, 0, stream>>>(out.packed_accessor32<float, 2>());
    fillGuarded<<<grid, 64, 0, stream>>>(out.packed_accessor32<float, 2>(), width);
}
