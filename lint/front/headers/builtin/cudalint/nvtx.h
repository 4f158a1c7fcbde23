// The profiler's ranges.
#ifndef NVTX_VERSION
#define NVTX_VERSION 3

typedef unsigned long nvtxRangeId_t;

#ifdef __cplusplus
extern "C" {
#endif
int nvtxRangePushA(const char *), nvtxRangePop(void);
nvtxRangeId_t nvtxRangeStartA(const char *);
void nvtxRangeEnd(nvtxRangeId_t), nvtxMarkA(const char *);
void nvtxNameCudaStreamA(struct CUstream_st *, const char *);
void nvtxNameCudaEventA(struct CUevent_st *, const char *);
#ifdef __cplusplus
}
#endif
#define nvtxRangePush nvtxRangePushA
#define nvtxMark nvtxMarkA

#endif
