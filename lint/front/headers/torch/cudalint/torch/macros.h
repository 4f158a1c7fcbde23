// PyTorch's attribute, check and version macros.
#pragma once

#include <assert.h>

#define TORCH_VERSION_MAJOR 2
#define TORCH_VERSION_MINOR 9
#define TORCH_VERSION_PATCH 0
#define TORCH_VERSION "2.9.0"
#ifndef TORCH_EXTENSION_NAME
#define TORCH_EXTENSION_NAME extension
#endif

#ifdef __CUDACC__
#define C10_HOST_DEVICE __host__ __device__
#define C10_DEVICE __device__
#define C10_HOST __host__
#else
#define C10_HOST_DEVICE
#define C10_DEVICE
#define C10_HOST
#endif
#define C10_API
#define C10_CUDA_API
#define C10_EXPORT
#define C10_IMPORT
#define C10_HIDDEN
#define C10_NOINLINE
#define C10_NODISCARD
#define C10_UNUSED
#define C10_UNUSED_DISPATCH_CUDA_WORKAROUND
#define TORCH_API
#define TORCH_CUDA_CPP_API
#define TORCH_CUDA_CU_API
#define C10_DIAGNOSTIC_PUSH_AND_IGNORED_IF_DEFINED(warning)
#define C10_DIAGNOSTIC_POP()
#define C10_ALWAYS_INLINE inline
#define C10_RESTRICT __restrict
#define C10_LIKELY(test) (test)
#define C10_UNLIKELY(test) (test)
#define C10_WARP_SIZE 32
#define C10_MAX_THREADS_PER_BLOCK(threads) (threads)
#define C10_MIN_BLOCKS_PER_SM(threads, blocks) (blocks)
#define C10_LAUNCH_BOUNDS_0 __launch_bounds__(256, 4)
#define C10_LAUNCH_BOUNDS_1(threads) __launch_bounds__(threads)
#define C10_LAUNCH_BOUNDS_2(threads, blocks) __launch_bounds__(threads, blocks)
#define C10_COMPILE_TIME_MAX_GPUS 16
#define C10_CONCATENATE_IMPL(a, b) a##b
#define C10_CONCATENATE(a, b) C10_CONCATENATE_IMPL(a, b)
#define C10_STRINGIZE_IMPL(text) #text
#define C10_STRINGIZE(text) C10_STRINGIZE_IMPL(text)
#define C10_ANONYMOUS_VARIABLE(stem) C10_CONCATENATE(stem, __COUNTER__)

namespace c10::detail {
[[noreturn]] C10_HOST_DEVICE void check_failed();
}

// Messages are dropped: they are built only on a path that ends. A check is a statement with or
// without a semicolon.
#define TORCH_CHECK(test, ...) if (!(test)) { ::c10::detail::check_failed(); }
#define TORCH_CHECK_ARG TORCH_CHECK
#define TORCH_CHECK_INDEX TORCH_CHECK
#define TORCH_CHECK_LINALG TORCH_CHECK
#define TORCH_CHECK_NOT_IMPLEMENTED TORCH_CHECK
#define TORCH_CHECK_TYPE TORCH_CHECK
#define TORCH_CHECK_VALUE TORCH_CHECK
#define TORCH_CHECK_WITH(error, test, ...) TORCH_CHECK(test)
#define TORCH_INTERNAL_ASSERT TORCH_CHECK
#define TORCH_INTERNAL_ASSERT_DEBUG_ONLY(test, ...) { assert(test); }
#define STD_TORCH_CHECK TORCH_CHECK
#define CUDA_KERNEL_ASSERT TORCH_CHECK
#define CUDA_KERNEL_ASSERT_MSG TORCH_CHECK
#define AT_ASSERT(test, ...) do { TORCH_CHECK(test) } while (0)
#define AT_ASSERTM AT_ASSERT
#define AT_CHECK AT_ASSERT
#define THArgCheck AT_ASSERT
#define THAssert AT_ASSERT
#define AT_ERROR(...) ::c10::detail::check_failed()
#define AT_INDEX_ERROR AT_ERROR
#define C10_THROW_ERROR AT_ERROR
#define THError AT_ERROR
#define TORCH_WARN(...) ;
#define TORCH_WARN_ONCE TORCH_WARN
#define AT_WARN TORCH_WARN
#define RECORD_FUNCTION TORCH_WARN

// These take a message by <<.
namespace c10::detail {
struct Message { template <class T> Message &operator<<(const T &); };
}
#define __CUDALINT_TORCH_COMPARE(test)                                                             \
    if (test) {} else ::c10::detail::check_failed(), ::c10::detail::Message()
#define TORCH_CHECK_EQ(a, b) __CUDALINT_TORCH_COMPARE((a) == (b))
#define TORCH_CHECK_NE(a, b) __CUDALINT_TORCH_COMPARE((a) != (b))
#define TORCH_CHECK_LE(a, b) __CUDALINT_TORCH_COMPARE((a) <= (b))
#define TORCH_CHECK_LT(a, b) __CUDALINT_TORCH_COMPARE((a) < (b))
#define TORCH_CHECK_GE(a, b) __CUDALINT_TORCH_COMPARE((a) >= (b))
#define TORCH_CHECK_GT(a, b) __CUDALINT_TORCH_COMPARE((a) > (b))

#define C10_CUDA_CHECK(call) AT_ASSERT((call) == 0)
#define AT_CUDA_CHECK C10_CUDA_CHECK
#define AT_CUDA_DRIVER_CHECK C10_CUDA_CHECK
#define AT_CUDNN_CHECK C10_CUDA_CHECK
#define STD_CUDA_CHECK C10_CUDA_CHECK
#define STABLE_TORCH_ERROR_CODE_CHECK C10_CUDA_CHECK
#define TORCH_CUDABLAS_CHECK C10_CUDA_CHECK
#define TORCH_CUDASPARSE_CHECK C10_CUDA_CHECK
#define TORCH_CUSOLVER_CHECK C10_CUDA_CHECK
#define TORCH_ERROR_CODE_CHECK C10_CUDA_CHECK
#define THCudaCheck C10_CUDA_CHECK
#define THCublasCheck C10_CUDA_CHECK
#define C10_CUDA_CHECK_WARN(call) do { if ((call) != 0) {} } while (0)
#define C10_CUDA_IGNORE_ERROR C10_CUDA_CHECK_WARN
#define C10_CUDA_KERNEL_LAUNCH_CHECK() C10_CUDA_CHECK(cudaGetLastError())
#define STD_CUDA_KERNEL_LAUNCH_CHECK C10_CUDA_KERNEL_LAUNCH_CHECK
