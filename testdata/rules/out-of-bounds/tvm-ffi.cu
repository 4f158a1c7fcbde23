#include <tvm/ffi/container/tensor.h>
#include <tvm/ffi/extra/c_env_api.h>
#include <tvm/ffi/extra/cuda/device_guard.h>
#include <tvm/ffi/function.h>

using tvm::ffi::Tensor;
using tvm::ffi::TensorView;

template <class T> __global__ void twice(const T *in, T *out, int64_t n) {
    int64_t i = blockIdx.x * int64_t(blockDim.x) + threadIdx.x;
    if (i < n)
        out[i] = 2 * in[i];
}

template <class T> __global__ void shift(const T *in, T *out, int64_t n) {
    int64_t i = blockIdx.x * int64_t(blockDim.x) + threadIdx.x;
    if (i < n)
        out[i + 1] = in[i]; // want out-of-bounds
}

constexpr int64_t encode(DLDataType type) { return type.code << 16 | type.bits << 8 | type.lanes; }

Tensor run(TensorView x, bool shifts) {
    TVM_FFI_ICHECK_EQ(x.device().device_type, kDLCUDA) << "x must be on a GPU";
    TVM_FFI_ICHECK(x.IsContiguous());
    TVM_FFI_ICHECK_EQ(x.ndim(), 2);
    tvm::ffi::CUDADeviceGuard guard(x.device().device_id);
    auto stream = (cudaStream_t)TVMFFIEnvGetStream(x.device().device_type, x.device().device_id);
    int64_t n = x.size(0) * x.size(1);
    TVM_FFI_ICHECK_GT(n, 0);
    Tensor y = Tensor::FromEnvAlloc(TVMFFIEnvTensorAlloc, x.shape(), x.dtype(), x.device());
    switch (encode(x.dtype())) {
    case encode(DLDataType{kDLFloat, 32, 1}):
        twice<<<(n + 255) / 256, 256, 0, stream>>>((float *)x.data_ptr(), (float *)y.data_ptr(), n);
        break;
    case encode(DLDataType{kDLInt, 32, 1}):
        shift<<<(n + 255) / 256, 256, 0, stream>>>((int *)x.data_ptr(), (int *)y.data_ptr(), n);
        break;
    default:
        TVM_FFI_THROW(TypeError) << "no kernel for " << x.dtype();
    }
    return y;
}
TVM_FFI_DLL_EXPORT_TYPED_FUNC(run, run);
