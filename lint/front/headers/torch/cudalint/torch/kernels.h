// PyTorch's helpers for kernels, and those of the older THC.
#pragma once

#include <cudalint/torch/streams.h>

#define MAX_TENSORINFO_DIMS 25
namespace at::cuda::detail {
template <class T, class Index> struct TensorInfo {
    TensorInfo();
    TensorInfo(T *, int dims, Index *sizes, Index *strides);
    void reduceDim(int);
    int collapseDims(int spared = -1);
    C10_HOST_DEVICE bool isContiguous() const;
    T *data;
    Index sizes[MAX_TENSORINFO_DIMS], strides[MAX_TENSORINFO_DIMS];
    int dims;
};
template <class T, class Index, int Dims> struct IndexToOffset {
    C10_HOST_DEVICE static Index get(Index, const TensorInfo<T, Index> &);
};
template <class T, class Index> TensorInfo<T, Index> getTensorInfo(const Tensor &);
bool canUse32BitIndexMath(const Tensor &, int64_t most = INT32_MAX);
} // namespace at::cuda::detail
namespace at::native { using at::cuda::detail::canUse32BitIndexMath; }

template <class T> C10_HOST_DEVICE constexpr T THCCeilDiv(T a, T b) { return at::ceil_div(a, b); }
template <class T> C10_HOST_DEVICE constexpr T THCRoundUp(T a, T b) { return at::round_up(a, b); }
struct THCState;
void *THCudaMalloc(THCState *, size_t), THCudaFree(THCState *, void *);
cudaStream_t THCState_getCurrentStream(THCState *);

#ifdef __CUDACC__
namespace c10::cuda::compat {
#define __CUDALINT_TORCH_MATH(name) template <class T, class... U> C10_HOST_DEVICE T name(T, U...);
__CUDALINT_TORCH_MATH(abs) __CUDALINT_TORCH_MATH(ceil) __CUDALINT_TORCH_MATH(copysign)
__CUDALINT_TORCH_MATH(exp) __CUDALINT_TORCH_MATH(floor) __CUDALINT_TORCH_MATH(log)
__CUDALINT_TORCH_MATH(log1p) __CUDALINT_TORCH_MATH(max) __CUDALINT_TORCH_MATH(min)
__CUDALINT_TORCH_MATH(normcdf) __CUDALINT_TORCH_MATH(pow) __CUDALINT_TORCH_MATH(rsqrt)
__CUDALINT_TORCH_MATH(sincos) __CUDALINT_TORCH_MATH(sqrt) __CUDALINT_TORCH_MATH(tan)
__CUDALINT_TORCH_MATH(tanh)
} // namespace c10::cuda::compat
#endif
