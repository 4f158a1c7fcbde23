// flags: -arch=sm_90
#include <ATen/ATen.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

__global__ void slow_answer(float *out) {
    for (int i = 0; i < 200; i++) __nanosleep(100000);
    out[0] = 42;
}

float answer(const at::Tensor &like) {
    TORCH_CHECK(like.is_cuda());
    const c10::cuda::CUDAGuard guard(like.device());
    at::cuda::CUDAStream stream = at::cuda::getCurrentCUDAStream();
    at::Tensor staged = at::zeros({1}, at::TensorOptions().dtype(at::kFloat).pinned_memory(true));
    at::Tensor out = at::empty({1}, like.options());
    slow_answer<<<1, 1, 0, stream>>>(out.data_ptr<float>());
    staged.copy_(out, /*non_blocking=*/true);
    stream.synchronize();
    return staged.data_ptr<float>()[0];
}
