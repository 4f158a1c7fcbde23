// Runtime calls that some version from CUDA 2 on had, and that the latest lack or spell otherwise.
#ifndef __CUDALINT_REMOVED_H
#define __CUDALINT_REMOVED_H

#ifdef __cplusplus
extern "C" {
#endif

cudaError_t cudaThreadSynchronize(void);
cudaError_t cudaThreadExit(void);
cudaError_t cudaThreadSetLimit(enum cudaLimit, size_t);
cudaError_t cudaThreadGetLimit(size_t *, enum cudaLimit);
cudaError_t cudaThreadSetCacheConfig(enum cudaFuncCache);
cudaError_t cudaThreadGetCacheConfig(enum cudaFuncCache *);
cudaError_t cudaSetDoubleForDevice(double *);
cudaError_t cudaSetDoubleForHost(double *);
cudaError_t cudaSetupArgument(const void *, size_t size, size_t offset);
cudaError_t cudaLaunch(const void *kernel);

#ifdef __cplusplus
}

cudaError_t cudaConfigureCall(dim3 grid, dim3 block, size_t shared = 0, cudaStream_t = 0);
template <class T> cudaError_t cudaSetupArgument(T, size_t offset);
template <class T> cudaError_t cudaLaunch(T *kernel);
// Sizes were `unsigned` until CUDA 3.2.
cudaError_t cudaMemGetInfo(unsigned *free, unsigned *total);
template <class T>
cudaError_t cudaMallocPitch(T **, unsigned *pitch, size_t width, size_t height);

#ifdef __CUDACC__
extern "C" __device__ cudaError_t cudaDeviceSynchronize(void);
#endif

#if __CUDALINT_TOOLKIT__ >= 13000
cudaError_t cudaMemAdvise(const void *, size_t, cudaMemoryAdvise, int device);
cudaError_t cudaMemPrefetchAsync(const void *, size_t, int device, cudaStream_t = 0);
cudaError_t cudaGraphAddDependencies(cudaGraph_t, const cudaGraphNode_t *from,
                                     const cudaGraphNode_t *to, size_t);
struct cudaLaunchParams {
    void *func;
    dim3 gridDim, blockDim;
    void **args;
    size_t sharedMem;
    cudaStream_t stream;
};
cudaError_t cudaLaunchCooperativeKernelMultiDevice(cudaLaunchParams *, unsigned, unsigned = 0);
#endif
#endif

#endif
