// Included before and after the runtime's header, to give it back what later versions removed.
#ifndef __CUDALINT_AFTER_RUNTIME

// This macro would rename calls, which are modelled by name.
#pragma push_macro("CUDA_API_PER_THREAD_DEFAULT_STREAM")
#undef CUDA_API_PER_THREAD_DEFAULT_STREAM

#if __CUDALINT_TOOLKIT__ >= 13000
// Adds members to cudaDeviceProp, where this name is declared.
#define totalConstMem                                                                              \
    totalConstMem;                                                                                 \
    int clockRate, memoryClockRate, deviceOverlap, kernelExecTimeoutEnabled, computeMode,          \
        maxTexture1DLinear, singleToDoublePrecisionPerfRatio, cooperativeMultiDeviceLaunch
#endif

#else

#undef __CUDALINT_AFTER_RUNTIME
#undef totalConstMem
#pragma pop_macro("CUDA_API_PER_THREAD_DEFAULT_STREAM")
#include <cudalint/removed.h>

#endif
