#include <torch/extension.h>

void transform(long &width);

__global__ void clear(float *cells, int height, int width) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < height * width)
        cells[i] = 0;
}

// Nothing says that the call makes the rows longer.
at::Tensor run(at::Tensor x) {
    const at::cuda::CUDAGuard guard(x.device());
    auto width = x.size(-1);
    auto height = x.numel() / width;
    auto cells = at::empty({height, width}, x.options());
    transform(width);
    clear<<<(height * width + 511) / 512, 512, 0, at::cuda::getCurrentCUDAStream()>>>(
        cells.data_ptr<float>(), height, width);
    return cells;
}
