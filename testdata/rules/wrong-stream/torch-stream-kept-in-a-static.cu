#include <ATen/cuda/CUDAContext.h>

static cudaStream_t at_load = at::cuda::getCurrentCUDAStream(); // want wrong-stream
cudaStream_t kept() { return at_load; }

// Nothing runs in this one.
static cudaStream_t left_over = at::cuda::getCurrentCUDAStream();

cudaStream_t at_first_call() {
    static auto stream = at::cuda::getCurrentCUDAStream(); // want wrong-stream
    return stream;
}

cudaStream_t side_stream() {
    static auto stream = at::cuda::getStreamFromPool();
    return stream;
}
