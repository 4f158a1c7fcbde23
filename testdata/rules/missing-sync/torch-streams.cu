// flags: --disable=wrong-device
// PyTorch's streams and events order work as the runtime's do.
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

#include <ATen/cuda/CUDAEvent.h>

__global__ void mark(float *y) { y[threadIdx.x] = 1; }
__global__ void bump(float *y) { y[threadIdx.x]++; }

static torch::Tensor marked_on(cudaStream_t stream) {
    auto result = torch::empty({32}, torch::TensorOptions().pinned_memory(true));
    mark<<<1, 32, 0, stream>>>(result.data_ptr<float>());
    return result;
}

float too_early() {
    return marked_on(at::cuda::getCurrentCUDAStream()).data_ptr<float>()[0]; // want missing-sync
}

float after_the_stream() {
    auto result = marked_on(at::cuda::getCurrentCUDAStream());
    at::cuda::getCurrentCUDAStream().synchronize();
    return result.data_ptr<float>()[0];
}

float after_the_device() {
    auto result = marked_on(at::cuda::getStreamFromPool());
    torch::cuda::synchronize();
    return result.data_ptr<float>()[0];
}

float after_an_item(torch::Tensor x) {
    auto result = marked_on(at::cuda::getCurrentCUDAStream());
    float first = x.item<float>();
    return first + result.data_ptr<float>()[0];
}

torch::Tensor side_stream() {
    auto y = torch::empty({32}, torch::kCUDA);
    auto side = at::cuda::getStreamFromPool();
    mark<<<1, 32, 0, side>>>(y.data_ptr<float>());
    bump<<<1, 32, 0, at::cuda::getCurrentCUDAStream()>>>(y.data_ptr<float>()); // want missing-sync
    return y;
}

void side_stream_joined() {
    auto y = torch::empty({32}, torch::kCUDA);
    at::cuda::CUDAEvent done;
    {
        const at::cuda::CUDAStreamGuard guard(at::cuda::getStreamFromPool());
        mark<<<1, 32, 0, at::cuda::getCurrentCUDAStream()>>>(y.data_ptr<float>());
        done.record();
    }
    done.block(at::cuda::getCurrentCUDAStream());
    bump<<<1, 32, 0, at::cuda::getCurrentCUDAStream()>>>(y.data_ptr<float>());
}
