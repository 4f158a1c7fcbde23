#include <tvm/ffi/container/tensor.h>
#include <tvm/ffi/extra/cuda/device_guard.h>

__global__ void clear(float *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = 0;
}

void run(tvm::ffi::TensorView x) {
    TVM_FFI_ICHECK(x.IsContiguous() && x.numel() > 0);
    tvm::ffi::CUDADeviceGuard guard(x.device().device_id);
    clear<<<(x.numel() + 255) / 256, 256>>>((float *)x.data_ptr(), x.numel()); // want wrong-stream
}
