#include "lint/cuda/host_order.h"

#include <fnmatch.h>
#include <glib.h>

static const char api_sync[] = "CUDA Runtime API, API synchronization behavior";
static const char api_sync_11[] = "CUDA Runtime API 11.0, API synchronization behavior";
static const char stream_sync[] = "CUDA Runtime API, Stream synchronization behavior";
static const char runtime_api[] = "CUDA Runtime API, the function's entry";
static const char driver_api[] = "CUDA Driver API, the function's entry";
static const char own_manual[] = "the library's manual";

enum {
    FILL = 1 << SPACE_UNKNOWN,
    PAGEABLE = 1 << SPACE_HOST,
    PINNED = 1 << SPACE_PINNED,
    MANAGED = 1 << SPACE_MANAGED,
    DEVICE = 1 << SPACE_DEVICE,
    HOST = PAGEABLE | PINNED,
    ANY = HOST | MANAGED | DEVICE,
};

// The first match counts, and what matches none is queued. Where an older edition promises more
// than today's, programs rely on the promise.
static const struct {
    bool is_async;
    unsigned from, to;
    TransferWait wait;
    const char *source;
} transfers[] = {
    {false, MANAGED, ANY, TRANSFER_DONE, api_sync_11},
    {false, ANY | FILL, MANAGED, TRANSFER_DONE, api_sync_11},
    {false, ANY | FILL, HOST, TRANSFER_DONE, api_sync},
    {false, PINNED, DEVICE, TRANSFER_DONE, api_sync},
    {false, PAGEABLE, DEVICE, TRANSFER_STAGED, api_sync},
    {false, DEVICE | FILL, DEVICE, TRANSFER_QUEUED, api_sync},
    {true, HOST, HOST, TRANSFER_DONE, api_sync},
    {true, ANY, PAGEABLE, TRANSFER_DONE, api_sync_11},
};

TransferWait transfer_wait(bool is_async, Space from, Space to) {
    for (size_t i = 0; i < G_N_ELEMENTS(transfers); i++)
        if (transfers[i].is_async == is_async && (transfers[i].from & 1U << from) &&
            (transfers[i].to & 1U << to))
            return transfers[i].wait;
    return TRANSFER_QUEUED;
}

// The first match counts. Any action in the legacy stream orders the blocking streams.
static const struct {
    const char *pattern;
    unsigned effects;
    const char *source;
} calls[] = {
    {"cudaMemset*", ORDER_QUEUES, api_sync},
    {"cudaMemcpy*", ORDER_WAITS, api_sync},
    {"cudaFree*", ORDER_WAITS, runtime_api},
    {"cudaLaunch*", ORDER_QUEUES, stream_sync},
    {"cudaGraphics*apResources", ORDER_WAITS, runtime_api},
    {"cudaGL*", ORDER_WAITS | ORDER_SELECTS, runtime_api},
    {"cuda*ExternalSemaphoresAsync*", ORDER_WAITS, runtime_api},
    {"cudaIpc*", ORDER_OPENS_PEERS, runtime_api},
    {"cudaDeviceEnablePeerAccess", ORDER_OPENS_PEERS, runtime_api},
    {"cudaMemPoolSetAccess", ORDER_OPENS_PEERS, runtime_api},
    {"cudaGraphAddMemsetNode", 0, runtime_api},
    {"cudaGraphAddEmptyNode", 0, runtime_api},
    {"cudaGraphAdd*Node*", ORDER_EDITS_GRAPH, runtime_api},
    {"cudaGraph*Set*", ORDER_EDITS_GRAPH, runtime_api},
    {"cudaGraphExecUpdate", ORDER_EDITS_GRAPH, runtime_api},
    {"cudaGraphDestroyNode", ORDER_EDITS_GRAPH, runtime_api},
    {"cuda[A-Z]*Async*", ORDER_QUEUES, stream_sync},

    {"cuMemset*", ORDER_QUEUES, driver_api},
    {"cuMemcpy*", ORDER_WAITS, driver_api},
    {"cuMemFree*", ORDER_WAITS, driver_api},
    {"cuLaunchHostFunc", ORDER_WAITS, driver_api},
    {"cuLaunch*", ORDER_QUEUES, driver_api},
    {"cuStream*Value*", ORDER_WAITS, driver_api},
    {"cuStreamBatchMemOp*", ORDER_WAITS, driver_api},
    {"cuCtxEnablePeerAccess", ORDER_OPENS_PEERS, driver_api},
    {"cuCtxGet*", 0, driver_api},
    {"cuCtx*", ORDER_WAITS | ORDER_SELECTS, driver_api},

    // Results that go to the host, and the end of a handle, wait for the work.
    {"cublas[GS]et[MV][ae][tc]*", ORDER_WAITS, own_manual},
    {"cublasXt*", ORDER_WAITS, own_manual},
    {"cublasDestroy*", ORDER_WAITS, own_manual},
    {"cublas*[Dd]ot*", ORDER_WAITS, own_manual},
    {"cublas*[Nn]rm2*", ORDER_WAITS, own_manual},
    {"cublas*[Aa]sum*", ORDER_WAITS, own_manual},
    {"cublasI*am[ai][xn]*", ORDER_WAITS, own_manual},
    {"cu*[a-z]Create*", 0, own_manual},
    {"cu*[a-z][GS]et[A-Z]*", 0, own_manual},
    {"cublas*", ORDER_QUEUES, own_manual},
    {"cufftExec*", ORDER_QUEUES, own_manual},
    {"cufftXt*", ORDER_WAITS, own_manual},
    {"cufftDestroy", ORDER_WAITS, own_manual},
    {"curandGenerate*", ORDER_QUEUES, own_manual},
    {"curandDestroy*", ORDER_WAITS, own_manual},
    {"cudnnFind*", ORDER_WAITS, own_manual},
    {"cudnnDestroy", ORDER_WAITS, own_manual},
    {"cudnn*", ORDER_QUEUES, own_manual},
    {"cusolver*", ORDER_WAITS, own_manual},
    {"cusparse*", ORDER_WAITS, own_manual},
    {"cub::Device*", ORDER_QUEUES, own_manual},
    {"npp[is]*", ORDER_QUEUES, own_manual},
    {"ncclComm*", ORDER_WAITS | ORDER_OPENS_PEERS, own_manual},
    {"nccl*", ORDER_QUEUES, own_manual},
    {"nvshmem*", ORDER_WAITS | ORDER_OPENS_PEERS, own_manual},
    {"nvjpeg*", ORDER_WAITS, own_manual},
    {"thrust::make_*", 0, own_manual},
    {"thrust::*", ORDER_WAITS, own_manual},
    {"cutil*", ORDER_WAITS | ORDER_SELECTS, "the SDK's cutil_inline_runtime.h"},
    {"findCudaDevice", ORDER_SELECTS, "the samples' helper_cuda.h"},
    {"gpuDeviceInit", ORDER_SELECTS, "the samples' helper_cuda.h"},

    // Another thread may have waited, or the device may signal through memory.
    {"pthread_join", ORDER_WAITS, "POSIX"},
    {"pthread_*_wait", ORDER_WAITS, "POSIX"},
    {"std::*thread::join", ORDER_WAITS, "C++"},
    {"std::*future*::get", ORDER_WAITS, "C++"},
    {"*::*wait*", ORDER_WAITS, "C++, libcu++"},
    {"*::sync*", ORDER_WAITS, "libcu++"},
    {"cuda::*atomic*", ORDER_WAITS, "libcu++"},
    {"cuda::*semaphore*", ORDER_WAITS, "libcu++"},
    {"__atomic_load*", ORDER_WAITS, "GCC"},
};

unsigned call_order(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(calls); i++)
        if ((calls[i].pattern[0] == name[0] || calls[i].pattern[0] == '*') &&
            fnmatch(calls[i].pattern, name, 0) == 0)
            return calls[i].effects;
    return 0;
}

// The MPI standard has no streams: a buffer must be ready when it is handed over.
static const StreamBlindCall blind_calls[] = {
    {"MPI_Send", 0, -1},     {"MPI_Ssend", 0, -1},     {"MPI_Bsend", 0, -1},
    {"MPI_Rsend", 0, -1},    {"MPI_Isend", 0, -1},     {"MPI_Issend", 0, -1},
    {"MPI_Recv", -1, 0},     {"MPI_Irecv", -1, 0},     {"MPI_Sendrecv", 0, 5},
    {"MPI_Bcast", 0, -1},    {"MPI_Reduce", 0, 1},     {"MPI_Allreduce", 0, 1},
    {"MPI_Ireduce", 0, 1},   {"MPI_Iallreduce", 0, 1}, {"MPI_Gather", 0, 3},
    {"MPI_Gatherv", 0, 3},   {"MPI_Allgather", 0, 3},  {"MPI_Allgatherv", 0, 3},
    {"MPI_Scatter", 0, 3},   {"MPI_Scatterv", 0, 4},   {"MPI_Alltoall", 0, 3},
    {"MPI_Alltoallv", 0, 4}, {"MPI_Put", 0, -1},       {"MPI_Get", -1, 0},
};

bool is_stream_blind_library(const char *name) {
    return g_str_has_prefix(name, "MPI_");
}

const StreamBlindCall *stream_blind_call(const char *name) {
    for (size_t i = 0; is_stream_blind_library(name) && i < G_N_ELEMENTS(blind_calls); i++)
        if (g_str_equal(blind_calls[i].name, name))
            return &blind_calls[i];
    return NULL;
}
