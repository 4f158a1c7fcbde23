// Read first, and only for a file that lacks something that CUDA 13 dropped. The runtime's header
// must come before the toolkit's others, which would define cudaDeviceProp without its old members.
#pragma once

#include <cuda_runtime_api.h>

#include <cuda.h>

#if __CUDALINT_TOOLKIT__ >= 13000
#undef cuCtxCreate
#ifdef __cplusplus
CUresult cuCtxCreate(CUcontext *, unsigned flags, CUdevice);
CUresult cuCtxCreate(CUcontext *, CUctxCreateParams *, unsigned flags, CUdevice);
#else
CUresult cuCtxCreate();
#endif
#endif
