// The runtime's C interface.
#ifndef __CUDA_RUNTIME_API_H__
#define __CUDA_RUNTIME_API_H__

#define CUDART_VERSION __CUDALINT_TOOLKIT__

#include <limits.h>
#include <stddef.h>

#include <cudalint/keywords.h>

#include <cudalint/vectors.h>

#include <cudalint/types.h>

#ifdef __cplusplus
#define __CUDALINT_OR(value) = value
extern "C" {
#else
#define __CUDALINT_OR(value)
#endif
#define __CUDALINT_STREAM cudaStream_t stream __CUDALINT_OR(0)
// Kernels can call these too.
#define __CUDALINT_HD __host__ __device__

__CUDALINT_HD cudaError_t cudaGetLastError(void), cudaPeekAtLastError(void);
__CUDALINT_HD const char *cudaGetErrorString(cudaError_t), *cudaGetErrorName(cudaError_t);

cudaError_t cudaDeviceSynchronize(void), cudaDeviceReset(void);
cudaError_t cudaSetDevice(int), cudaSetDeviceFlags(unsigned), cudaGetDeviceFlags(unsigned *);
__CUDALINT_HD cudaError_t cudaGetDevice(int *), cudaGetDeviceCount(int *);
cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *, int device);
cudaError_t cudaChooseDevice(int *, const struct cudaDeviceProp *);
__CUDALINT_HD cudaError_t cudaDeviceGetAttribute(int *, enum cudaDeviceAttr, int device);
cudaError_t cudaDeviceSetLimit(enum cudaLimit, size_t), cudaDeviceGetLimit(size_t *, enum cudaLimit);
cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache);
cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig);
cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest);
cudaError_t cudaDeviceGetPCIBusId(char *, int size, int device);
cudaError_t cudaDeviceCanAccessPeer(int *, int device, int peer);
cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned), cudaDeviceDisablePeerAccess(int peer);
cudaError_t cudaDriverGetVersion(int *), cudaRuntimeGetVersion(int *);
cudaError_t cudaProfilerStart(void), cudaProfilerStop(void);

__CUDALINT_HD cudaError_t cudaMalloc(void **, size_t), cudaFree(void *);
cudaError_t cudaMallocHost(void **, size_t), cudaHostAlloc(void **, size_t, unsigned flags);
cudaError_t cudaFreeHost(void *);
cudaError_t cudaMallocManaged(void **, size_t, unsigned flags __CUDALINT_OR(cudaMemAttachGlobal));
cudaError_t cudaMallocPitch(void **, size_t *pitch, size_t width, size_t height);
cudaError_t cudaMalloc3D(struct cudaPitchedPtr *, struct cudaExtent);
cudaError_t cudaMallocAsync(void **, size_t, cudaStream_t), cudaFreeAsync(void *, cudaStream_t);
cudaError_t cudaMallocFromPoolAsync(void **, size_t, cudaMemPool_t, cudaStream_t);
cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *, int device);
cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *, int device), cudaMemPoolDestroy(cudaMemPool_t);
cudaError_t cudaMemPoolCreate(cudaMemPool_t *, const struct cudaMemPoolProps *);
cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t, enum cudaMemPoolAttr, void *);
cudaError_t cudaHostRegister(void *, size_t, unsigned flags), cudaHostUnregister(void *);
cudaError_t cudaHostGetDevicePointer(void **, void *host, unsigned flags);
cudaError_t cudaMemGetInfo(size_t *free, size_t *total);
cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *, const void *);
cudaError_t cudaMemAdvise(const void *, size_t, enum cudaMemoryAdvise, struct cudaMemLocation);
cudaError_t cudaMemPrefetchAsync(const void *, size_t, struct cudaMemLocation, unsigned flags,
                                 __CUDALINT_STREAM);
cudaError_t cudaStreamAttachMemAsync(cudaStream_t, void *, size_t __CUDALINT_OR(0),
                                     unsigned flags __CUDALINT_OR(cudaMemAttachSingle));
cudaError_t cudaGetSymbolAddress(void **, const void *), cudaGetSymbolSize(size_t *, const void *);

#define __CUDALINT_AND_ASYNC(name, ...)                                                            \
    cudaError_t name(__VA_ARGS__);                                                                 \
    __CUDALINT_HD cudaError_t name##Async(__VA_ARGS__, __CUDALINT_STREAM);
__CUDALINT_AND_ASYNC(cudaMemcpy, void *to, const void *from, size_t, enum cudaMemcpyKind)
__CUDALINT_AND_ASYNC(cudaMemcpy2D, void *to, size_t to_pitch, const void *from, size_t from_pitch,
                     size_t width, size_t height, enum cudaMemcpyKind)
__CUDALINT_AND_ASYNC(cudaMemcpy3D, const struct cudaMemcpy3DParms *)
__CUDALINT_AND_ASYNC(cudaMemcpyPeer, void *to, int to_device, const void *from, int from_device,
                     size_t)
__CUDALINT_AND_ASYNC(cudaMemcpyToArray, cudaArray_t, size_t x, size_t y, const void *, size_t,
                     enum cudaMemcpyKind)
__CUDALINT_AND_ASYNC(cudaMemcpyFromArray, void *, cudaArray_const_t, size_t x, size_t y, size_t,
                     enum cudaMemcpyKind)
__CUDALINT_AND_ASYNC(cudaMemcpy2DToArray, cudaArray_t, size_t x, size_t y, const void *,
                     size_t pitch, size_t width, size_t height, enum cudaMemcpyKind)
__CUDALINT_AND_ASYNC(cudaMemcpy2DFromArray, void *, size_t pitch, cudaArray_const_t, size_t x,
                     size_t y, size_t width, size_t height, enum cudaMemcpyKind)
__CUDALINT_AND_ASYNC(cudaMemset, void *, int, size_t)
__CUDALINT_AND_ASYNC(cudaMemset2D, void *, size_t pitch, int, size_t width, size_t height)
__CUDALINT_AND_ASYNC(cudaMemset3D, struct cudaPitchedPtr, int, struct cudaExtent)
cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *, size_t,
                               size_t offset __CUDALINT_OR(0),
                               enum cudaMemcpyKind __CUDALINT_OR(cudaMemcpyHostToDevice));
cudaError_t cudaMemcpyFromSymbol(void *, const void *symbol, size_t, size_t offset __CUDALINT_OR(0),
                                 enum cudaMemcpyKind __CUDALINT_OR(cudaMemcpyDeviceToHost));
cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *, size_t, size_t offset,
                                    enum cudaMemcpyKind, __CUDALINT_STREAM);
cudaError_t cudaMemcpyFromSymbolAsync(void *, const void *symbol, size_t, size_t offset,
                                      enum cudaMemcpyKind, __CUDALINT_STREAM);
struct cudaPitchedPtr make_cudaPitchedPtr(void *, size_t pitch, size_t xsize, size_t ysize);
struct cudaExtent make_cudaExtent(size_t width, size_t height, size_t depth);
struct cudaPos make_cudaPos(size_t x, size_t y, size_t z);

cudaError_t cudaStreamCreate(cudaStream_t *), cudaStreamSynchronize(cudaStream_t);
cudaError_t cudaStreamCreateWithPriority(cudaStream_t *, unsigned flags, int priority);
cudaError_t cudaStreamQuery(cudaStream_t);
__CUDALINT_HD cudaError_t cudaStreamCreateWithFlags(cudaStream_t *, unsigned flags);
__CUDALINT_HD cudaError_t cudaStreamDestroy(cudaStream_t);
__CUDALINT_HD cudaError_t cudaStreamWaitEvent(cudaStream_t, cudaEvent_t, unsigned __CUDALINT_OR(0));
cudaError_t cudaStreamAddCallback(cudaStream_t, cudaStreamCallback_t, void *, unsigned flags);
cudaError_t cudaLaunchHostFunc(cudaStream_t, cudaHostFn_t, void *);
cudaError_t cudaEventCreate(cudaEvent_t *), cudaEventSynchronize(cudaEvent_t);
cudaError_t cudaEventQuery(cudaEvent_t), cudaEventElapsedTime(float *, cudaEvent_t, cudaEvent_t);
__CUDALINT_HD cudaError_t cudaEventCreateWithFlags(cudaEvent_t *, unsigned flags);
__CUDALINT_HD cudaError_t cudaEventRecord(cudaEvent_t, __CUDALINT_STREAM);
__CUDALINT_HD cudaError_t cudaEventDestroy(cudaEvent_t);

cudaError_t cudaLaunchKernel(const void *, dim3 grid, dim3 block, void **, size_t, cudaStream_t);
cudaError_t cudaLaunchCooperativeKernel(const void *, dim3 grid, dim3 block, void **, size_t,
                                        cudaStream_t);
cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *, const void *, void **);
cudaError_t cudaFuncSetAttribute(const void *, enum cudaFuncAttribute, int);
cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *, const void *);
cudaError_t cudaFuncSetCacheConfig(const void *, enum cudaFuncCache);
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *, const void *, int block, size_t);

cudaError_t cudaStreamBeginCapture(cudaStream_t, enum cudaStreamCaptureMode);
cudaError_t cudaStreamEndCapture(cudaStream_t, cudaGraph_t *);
cudaError_t cudaStreamIsCapturing(cudaStream_t, enum cudaStreamCaptureStatus *);
cudaError_t cudaGraphCreate(cudaGraph_t *, unsigned flags), cudaGraphDestroy(cudaGraph_t);
cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t *, cudaGraph_t, const cudaGraphNode_t *, size_t,
                                   const struct cudaKernelNodeParams *);
cudaError_t cudaGraphAddMemcpyNode(cudaGraphNode_t *, cudaGraph_t, const cudaGraphNode_t *, size_t,
                                   const struct cudaMemcpy3DParms *);
cudaError_t cudaGraphAddMemcpyNode1D(cudaGraphNode_t *, cudaGraph_t, const cudaGraphNode_t *, size_t,
                                     void *to, const void *from, size_t, enum cudaMemcpyKind);
cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t, const struct cudaKernelNodeParams *);
cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t, cudaGraphNode_t,
                                             const struct cudaKernelNodeParams *);
cudaError_t cudaGraphClone(cudaGraph_t *, cudaGraph_t);
cudaError_t cudaGraphGetNodes(cudaGraph_t, cudaGraphNode_t *, size_t *);
cudaError_t cudaGraphInstantiate(cudaGraphExec_t *, cudaGraph_t,
                                 unsigned long long flags __CUDALINT_OR(0));
cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *, cudaGraph_t, unsigned long long);
cudaError_t cudaGraphUpload(cudaGraphExec_t, cudaStream_t);
cudaError_t cudaGraphLaunch(cudaGraphExec_t, cudaStream_t), cudaGraphExecDestroy(cudaGraphExec_t);

struct cudaChannelFormatDesc cudaCreateChannelDesc(int, int, int, int, enum cudaChannelFormatKind);
cudaError_t cudaGetChannelDesc(struct cudaChannelFormatDesc *, cudaArray_const_t);
cudaError_t cudaMallocArray(cudaArray_t *, const struct cudaChannelFormatDesc *, size_t width,
                            size_t height __CUDALINT_OR(0), unsigned flags __CUDALINT_OR(0));
cudaError_t cudaMalloc3DArray(cudaArray_t *, const struct cudaChannelFormatDesc *,
                              struct cudaExtent, unsigned flags __CUDALINT_OR(0));
cudaError_t cudaFreeArray(cudaArray_t);
cudaError_t cudaCreateTextureObject(cudaTextureObject_t *, const struct cudaResourceDesc *,
                                    const struct cudaTextureDesc *,
                                    const struct cudaResourceViewDesc *);
cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *, const struct cudaResourceDesc *);
cudaError_t cudaDestroyTextureObject(cudaTextureObject_t);
cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t);
cudaError_t cudaGraphicsMapResources(int, cudaGraphicsResource_t *, __CUDALINT_STREAM);
cudaError_t cudaGraphicsUnmapResources(int, cudaGraphicsResource_t *, __CUDALINT_STREAM);
cudaError_t cudaGraphicsResourceGetMappedPointer(void **, size_t *, cudaGraphicsResource_t);
cudaError_t cudaGraphicsUnregisterResource(cudaGraphicsResource_t);

#ifdef __cplusplus
}
#endif

#endif
