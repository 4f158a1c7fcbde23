#include "lint/cuda/calls.h"

#include <glib.h>
#include <string.h>

// The first match counts. Names are looked up without a leading "std::".
static const CallModel models[] = {
    {"exit", CALL_EXIT, SPACE_UNKNOWN, 0},
    {"_exit", CALL_EXIT, SPACE_UNKNOWN, 0},
    {"_Exit", CALL_EXIT, SPACE_UNKNOWN, 0},
    {"quick_exit", CALL_EXIT, SPACE_UNKNOWN, 0},
    {"abort", CALL_EXIT, SPACE_UNKNOWN, 0},
    {"terminate", CALL_EXIT, SPACE_UNKNOWN, 0},
    {"__assert_fail", CALL_EXIT, SPACE_UNKNOWN, 0},
    {"__assertfail", CALL_EXIT, SPACE_UNKNOWN, 0},
    {"__trap", CALL_EXIT, SPACE_UNKNOWN, 0},
    {"__builtin_trap", CALL_EXIT, SPACE_UNKNOWN, 0},
    {"__builtin_unreachable", CALL_EXIT, SPACE_UNKNOWN, 0},
    {"move", CALL_IDENTITY, SPACE_UNKNOWN, 0},
    {"forward", CALL_IDENTITY, SPACE_UNKNOWN, 0},
    {"addressof", CALL_IDENTITY, SPACE_UNKNOWN, 0},
    {"__builtin_expect", CALL_IDENTITY, SPACE_UNKNOWN, 0},
    {"__builtin_assume_aligned", CALL_IDENTITY, SPACE_UNKNOWN, 0},
    {"__builtin_addressof", CALL_IDENTITY, SPACE_UNKNOWN, 0},
    {"min", CALL_MIN, SPACE_UNKNOWN, 0},
    {"umin", CALL_MIN, SPACE_UNKNOWN, 0},
    {"llmin", CALL_MIN, SPACE_UNKNOWN, 0},
    {"ullmin", CALL_MIN, SPACE_UNKNOWN, 0},
    {"fmin", CALL_MIN, SPACE_UNKNOWN, 0},
    {"fminf", CALL_MIN, SPACE_UNKNOWN, 0},
    {"max", CALL_MAX, SPACE_UNKNOWN, 0},
    {"umax", CALL_MAX, SPACE_UNKNOWN, 0},
    {"llmax", CALL_MAX, SPACE_UNKNOWN, 0},
    {"ullmax", CALL_MAX, SPACE_UNKNOWN, 0},
    {"fmax", CALL_MAX, SPACE_UNKNOWN, 0},
    {"fmaxf", CALL_MAX, SPACE_UNKNOWN, 0},
    {"abs", CALL_ABS, SPACE_UNKNOWN, 0},
    {"labs", CALL_ABS, SPACE_UNKNOWN, 0},
    {"llabs", CALL_ABS, SPACE_UNKNOWN, 0},
    {"__mul24", CALL_MULTIPLY, SPACE_UNKNOWN, 0},
    {"__umul24", CALL_MULTIPLY, SPACE_UNKNOWN, 0},
    {"cuda::ceil_div", CALL_CEILING_DIVIDE, SPACE_UNKNOWN, 0},
    {"ceil", CALL_CEIL, SPACE_UNKNOWN, 0},
    {"ceilf", CALL_CEIL, SPACE_UNKNOWN, 0},
    {"floor", CALL_FLOOR, SPACE_UNKNOWN, 0},
    {"floorf", CALL_FLOOR, SPACE_UNKNOWN, 0},
    {"round", CALL_ROUND, SPACE_UNKNOWN, 0},
    {"roundf", CALL_ROUND, SPACE_UNKNOWN, 0},
    {"sqrt", CALL_SQRT, SPACE_UNKNOWN, 0},
    {"sqrtf", CALL_SQRT, SPACE_UNKNOWN, 0},
    {"log2", CALL_LOG2, SPACE_UNKNOWN, 0},
    {"log2f", CALL_LOG2, SPACE_UNKNOWN, 0},
    {"pow", CALL_POW, SPACE_UNKNOWN, 0},
    {"powf", CALL_POW, SPACE_UNKNOWN, 0},
    {"dim3::dim3", CALL_MAKE_RECORD, SPACE_UNKNOWN, 0},
    {"make_cuda*", CALL_MAKE_RECORD, SPACE_UNKNOWN, 0},
    {"make_int*", CALL_MAKE_RECORD, SPACE_UNKNOWN, 0},
    {"make_uint*", CALL_MAKE_RECORD, SPACE_UNKNOWN, 0},
    {"make_short*", CALL_MAKE_RECORD, SPACE_UNKNOWN, 0},
    {"make_ushort*", CALL_MAKE_RECORD, SPACE_UNKNOWN, 0},
    {"make_long*", CALL_MAKE_RECORD, SPACE_UNKNOWN, 0},
    {"make_ulong*", CALL_MAKE_RECORD, SPACE_UNKNOWN, 0},
    {"make_char*", CALL_MAKE_RECORD, SPACE_UNKNOWN, 0},
    {"make_uchar*", CALL_MAKE_RECORD, SPACE_UNKNOWN, 0},
    {"make_float*", CALL_MAKE_RECORD, SPACE_UNKNOWN, 0},
    {"make_double*", CALL_MAKE_RECORD, SPACE_UNKNOWN, 0},
    {"swap", CALL_SWAP, SPACE_UNKNOWN, 0},
    {"thrust::swap", CALL_SWAP, SPACE_UNKNOWN, 0},
    {"memcpy", CALL_MEMCPY, SPACE_UNKNOWN, 0},
    {"memmove", CALL_MEMCPY, SPACE_UNKNOWN, 0},
    {"__builtin_memcpy", CALL_MEMCPY, SPACE_UNKNOWN, 0},
    {"memset", CALL_MEMSET, SPACE_UNKNOWN, 0},
    {"__builtin_memset", CALL_MEMSET, SPACE_UNKNOWN, 0},
    {"malloc", CALL_MALLOC, SPACE_HOST, 0},
    {"calloc", CALL_MALLOC, SPACE_HOST, 0},
    {"valloc", CALL_MALLOC, SPACE_HOST, 0},
    {"alloca", CALL_MALLOC, SPACE_HOST, 0},
    {"__builtin_alloca", CALL_MALLOC, SPACE_HOST, 0},
    {"realloc", CALL_MALLOC, SPACE_HOST, 1},
    {"aligned_alloc", CALL_MALLOC, SPACE_HOST, 1},
    {"memalign", CALL_MALLOC, SPACE_HOST, 1},
    {"free", CALL_FREE, SPACE_HOST, 0},
    {"cudaFree", CALL_FREE, SPACE_DEVICE, 0},
    {"cudaFreeAsync", CALL_FREE, SPACE_DEVICE, 1},
    {"cudaFreeHost", CALL_FREE, SPACE_PINNED, 0},
    {"atoi", CALL_INPUT, SPACE_UNKNOWN, 0},
    {"atol", CALL_INPUT, SPACE_UNKNOWN, 0},
    {"atoll", CALL_INPUT, SPACE_UNKNOWN, 0},
    {"strtol", CALL_INPUT, SPACE_UNKNOWN, 0},
    {"strtoll", CALL_INPUT, SPACE_UNKNOWN, 0},
    {"strtoul", CALL_INPUT, SPACE_UNKNOWN, 0},
    {"strtoull", CALL_INPUT, SPACE_UNKNOWN, 0},
    {"stoi", CALL_INPUT, SPACE_UNKNOWN, 0},
    {"stol", CALL_INPUT, SPACE_UNKNOWN, 0},
    {"stoll", CALL_INPUT, SPACE_UNKNOWN, 0},
    {"stoul", CALL_INPUT, SPACE_UNKNOWN, 0},
    {"stoull", CALL_INPUT, SPACE_UNKNOWN, 0},
    {"scanf", CALL_INPUT_OUT, SPACE_UNKNOWN, 0},
    {"fscanf", CALL_INPUT_OUT, SPACE_UNKNOWN, 0},
    {"sscanf", CALL_INPUT_OUT, SPACE_UNKNOWN, 0},
    {"basic_istream::operator>>", CALL_INPUT_OUT, SPACE_UNKNOWN, 0},
    {"memcmp", CALL_HOST_ACCESS, SPACE_UNKNOWN, 0},
    {"fwrite", CALL_HOST_ACCESS, SPACE_UNKNOWN, 0},
    {"strlen", CALL_HOST_ACCESS, SPACE_UNKNOWN, 0},
    {"fread", CALL_HOST_ACCESS, SPACE_UNKNOWN, 1},
    {"fgets", CALL_HOST_ACCESS, SPACE_UNKNOWN, 1},
    {"strcpy", CALL_HOST_ACCESS, SPACE_UNKNOWN, 1},
    {"fill", CALL_HOST_ACCESS, SPACE_UNKNOWN, 1},
    {"fill_n", CALL_HOST_ACCESS, SPACE_UNKNOWN, 1},
    {"copy", CALL_HOST_ACCESS, SPACE_UNKNOWN, 3},
    {"copy_n", CALL_HOST_ACCESS, SPACE_UNKNOWN, 3},
    {"iota", CALL_HOST_ACCESS, SPACE_UNKNOWN, 1},
    {"sort", CALL_HOST_ACCESS, SPACE_UNKNOWN, 1},
    {"accumulate", CALL_HOST_ACCESS, SPACE_UNKNOWN, 0},
    {"equal", CALL_HOST_ACCESS, SPACE_UNKNOWN, 0},
    {"max_element", CALL_HOST_ACCESS, SPACE_UNKNOWN, 0},
    {"min_element", CALL_HOST_ACCESS, SPACE_UNKNOWN, 0},
    {"puts", CALL_HOST_ACCESS, SPACE_UNKNOWN, 0},
    {"cudaMalloc", CALL_MALLOC_OUT, SPACE_DEVICE, 1},
    {"cudaMallocAsync", CALL_MALLOC_OUT, SPACE_DEVICE, 1},
    {"cudaMallocFromPoolAsync", CALL_MALLOC_OUT, SPACE_DEVICE, 1},
    {"cudaMallocManaged", CALL_MALLOC_OUT, SPACE_MANAGED, 1},
    {"cudaMallocHost", CALL_MALLOC_OUT, SPACE_PINNED, 1},
    {"cudaHostAlloc", CALL_MALLOC_OUT, SPACE_PINNED, 1},
    {"posix_memalign", CALL_MALLOC_OUT, SPACE_HOST, 2},
    {"cudaMallocPitch", CALL_MALLOC_PITCH, SPACE_DEVICE, 0},
    {"cudaMalloc3D", CALL_MALLOC_3D, SPACE_DEVICE, 0},
    {"cudaHostRegister", CALL_REGISTER, SPACE_UNKNOWN, 0},
    {"cudaHostUnregister", CALL_UNREGISTER, SPACE_UNKNOWN, 0},
    {"cuMemHostRegister*", CALL_REGISTER, SPACE_UNKNOWN, 0},
    {"cudaMemPrefetchAsync*", CALL_REGISTER, SPACE_UNKNOWN, 0},
    {"cudaMemAdvise*", CALL_REGISTER, SPACE_UNKNOWN, 0},
    {"cudaHostGetDevicePointer", CALL_ALIAS, SPACE_UNKNOWN, 0},
    {"cudaGetSymbolAddress", CALL_SYMBOL_ADDRESS, SPACE_UNKNOWN, 0},
    {"cudaMemcpy", CALL_COPY, SPACE_UNKNOWN, 0},
    {"cudaMemcpyAsync", CALL_COPY, SPACE_UNKNOWN, 4},
    {"cudaMemcpy2D", CALL_COPY_2D, SPACE_UNKNOWN, 0},
    {"cudaMemcpy2DAsync", CALL_COPY_2D, SPACE_UNKNOWN, 7},
    {"cudaMemcpy3D", CALL_COPY_3D, SPACE_UNKNOWN, 0},
    {"cudaMemcpy3DAsync", CALL_COPY_3D, SPACE_UNKNOWN, 1},
    {"cudaMemcpyToSymbol", CALL_COPY_TO_SYMBOL, SPACE_UNKNOWN, 0},
    {"cudaMemcpyToSymbolAsync", CALL_COPY_TO_SYMBOL, SPACE_UNKNOWN, 5},
    {"cudaMemcpyFromSymbol", CALL_COPY_FROM_SYMBOL, SPACE_UNKNOWN, 0},
    {"cudaMemcpyFromSymbolAsync", CALL_COPY_FROM_SYMBOL, SPACE_UNKNOWN, 5},
    {"cudaMemset", CALL_FILL, SPACE_UNKNOWN, 0},
    {"cudaMemsetAsync", CALL_FILL, SPACE_UNKNOWN, 3},
    {"cudaMemset2D", CALL_FILL_2D, SPACE_UNKNOWN, 0},
    {"cudaMemset2DAsync", CALL_FILL_2D, SPACE_UNKNOWN, 5},
    {"cudaStreamCreate", CALL_CREATE_STREAM, SPACE_UNKNOWN, 0},
    {"cudaStreamCreateWith*", CALL_CREATE_STREAM, SPACE_UNKNOWN, 0},
    {"cudaEventCreate*", CALL_CREATE_EVENT, SPACE_UNKNOWN, 0},
    {"cudaDeviceSynchronize", CALL_SYNC_DEVICE, SPACE_UNKNOWN, 0},
    {"cudaThreadSynchronize", CALL_SYNC_DEVICE, SPACE_UNKNOWN, 0},
    {"cudaStreamSynchronize", CALL_SYNC_STREAM, SPACE_UNKNOWN, 0},
    {"cudaEventSynchronize", CALL_SYNC_EVENT, SPACE_UNKNOWN, 0},
    {"cudaEventRecord*", CALL_RECORD_EVENT, SPACE_UNKNOWN, 0},
    {"cudaStreamWaitEvent", CALL_WAIT_EVENT, SPACE_UNKNOWN, 0},
    {"cudaGetLastError", CALL_LAST_ERROR, SPACE_UNKNOWN, 0},
    {"cudaPeekAtLastError", CALL_LAST_ERROR, SPACE_UNKNOWN, 0},
    {"cudaFuncSetAttribute", CALL_HARMLESS, SPACE_UNKNOWN, 0},
    {"cudaLaunchKernel", CALL_LAUNCH, SPACE_UNKNOWN, 0},
    {"cudaLaunchCooperativeKernel", CALL_LAUNCH, SPACE_UNKNOWN, 0},
    {"cudaLaunchKernelEx", CALL_LAUNCH_CONFIGURED, SPACE_UNKNOWN, 0},
    {"cudaLaunchKernelExC", CALL_LAUNCH_CONFIGURED, SPACE_UNKNOWN, 1},
    {"__syncthreads*", CALL_BARRIER, SPACE_UNKNOWN, 0},
    {"__barrier_sync*", CALL_BARRIER, SPACE_UNKNOWN, 0},
    {"__nvvm_bar_sync", CALL_BARRIER, SPACE_UNKNOWN, 0},
    {"__syncwarp", CALL_WARP_SYNC, SPACE_UNKNOWN, 0},
    {"__shfl_sync", CALL_WARP_COLLECTIVE, SPACE_UNKNOWN, 1},
    {"__shfl_up_sync", CALL_WARP_COLLECTIVE, SPACE_UNKNOWN, 1},
    {"__shfl_down_sync", CALL_WARP_COLLECTIVE, SPACE_UNKNOWN, 1},
    {"__shfl_xor_sync", CALL_WARP_COLLECTIVE, SPACE_UNKNOWN, 1},
    {"__ballot_sync", CALL_WARP_COLLECTIVE, SPACE_UNKNOWN, 1},
    {"__all_sync", CALL_WARP_COLLECTIVE, SPACE_UNKNOWN, 1},
    {"__any_sync", CALL_WARP_COLLECTIVE, SPACE_UNKNOWN, 1},
    {"__uni_sync", CALL_WARP_COLLECTIVE, SPACE_UNKNOWN, 1},
    {"__match_*", CALL_WARP_COLLECTIVE, SPACE_UNKNOWN, 1},
    {"__reduce_*", CALL_WARP_COLLECTIVE, SPACE_UNKNOWN, 1},
    {"__shfl*", CALL_WARP_COLLECTIVE, SPACE_UNKNOWN, 0},
    {"__ballot", CALL_WARP_COLLECTIVE, SPACE_UNKNOWN, 0},
    {"__all", CALL_WARP_COLLECTIVE, SPACE_UNKNOWN, 0},
    {"__any", CALL_WARP_COLLECTIVE, SPACE_UNKNOWN, 0},
    {"nvcuda::wmma::*", CALL_WARP_COLLECTIVE, SPACE_UNKNOWN, 0},
    {"__activemask", CALL_ACTIVE_MASK, SPACE_UNKNOWN, 0},
    {"atomicExch*", CALL_ATOMIC, SPACE_UNKNOWN, 1},
    {"atomicAdd*", CALL_ATOMIC, SPACE_UNKNOWN, 0},
    {"atomicSub*", CALL_ATOMIC, SPACE_UNKNOWN, 0},
    {"atomicMin*", CALL_ATOMIC, SPACE_UNKNOWN, 0},
    {"atomicMax*", CALL_ATOMIC, SPACE_UNKNOWN, 0},
    {"atomicInc*", CALL_ATOMIC, SPACE_UNKNOWN, 0},
    {"atomicDec*", CALL_ATOMIC, SPACE_UNKNOWN, 0},
    {"atomicCAS*", CALL_ATOMIC, SPACE_UNKNOWN, 0},
    {"atomicAnd*", CALL_ATOMIC, SPACE_UNKNOWN, 0},
    {"atomicOr*", CALL_ATOMIC, SPACE_UNKNOWN, 0},
    {"atomicXor*", CALL_ATOMIC, SPACE_UNKNOWN, 0},
    {"__ldg", CALL_LOAD, SPACE_UNKNOWN, 0},
    {"__ldca", CALL_LOAD, SPACE_UNKNOWN, 0},
    {"__ldcg", CALL_LOAD, SPACE_UNKNOWN, 0},
    {"__ldcs", CALL_LOAD, SPACE_UNKNOWN, 0},
    {"__ldlu", CALL_LOAD, SPACE_UNKNOWN, 0},
    {"__ldcv", CALL_LOAD, SPACE_UNKNOWN, 0},
    {"__stwb", CALL_STORE, SPACE_UNKNOWN, 0},
    {"__stcg", CALL_STORE, SPACE_UNKNOWN, 0},
    {"__stcs", CALL_STORE, SPACE_UNKNOWN, 0},
    {"__stwt", CALL_STORE, SPACE_UNKNOWN, 0},
    {"printf", CALL_HARMLESS, SPACE_UNKNOWN, 0},
    {"fprintf", CALL_HARMLESS, SPACE_UNKNOWN, 0},
    {"fflush", CALL_HARMLESS, SPACE_UNKNOWN, 0},
    {"perror", CALL_HARMLESS, SPACE_UNKNOWN, 0},
    {"basic_ostream::*", CALL_HARMLESS, SPACE_UNKNOWN, 0},
    {"operator<<", CALL_HARMLESS, SPACE_UNKNOWN, 0},
    {"__threadfence*", CALL_HARMLESS, SPACE_UNKNOWN, 0},
    {"__builtin_assume", CALL_HARMLESS, SPACE_UNKNOWN, 0},
    {"cudaGetErrorString", CALL_HARMLESS, SPACE_UNKNOWN, 0},
    {"cudaGetErrorName", CALL_HARMLESS, SPACE_UNKNOWN, 0},
    {"cudaEventDestroy", CALL_HARMLESS, SPACE_UNKNOWN, 0},
    {"cudaStreamDestroy", CALL_HARMLESS, SPACE_UNKNOWN, 0},
    {"cudaSetDevice", CALL_HARMLESS, SPACE_UNKNOWN, 0},
    {"cudaFuncSetCacheConfig", CALL_HARMLESS, SPACE_UNKNOWN, 0},
    {"cudaProfiler*", CALL_HARMLESS, SPACE_UNKNOWN, 0},
};

static bool matches(const char *pattern, const char *name) {
    size_t length = strlen(pattern);
    return pattern[length - 1] == '*' ? strncmp(pattern, name, length - 1) == 0
                                      : strcmp(pattern, name) == 0;
}

static bool matches_any(const char *const *patterns, const char *name) {
    for (; *patterns; patterns++)
        if (matches(*patterns, name))
            return true;
    return false;
}

static const char *without_std(const char *name) {
    const char *std = strstr(name, "std::");
    return std ? std + strlen("std::") : name;
}

const CallModel *call_model(const char *name) {
    name = without_std(name);
    for (size_t i = 0; i < G_N_ELEMENTS(models); i++)
        if (models[i].name[0] == name[0] && matches(models[i].name, name))
            return &models[i];
    return NULL;
}

bool is_cuda_library_name(const char *name) {
    static const char *const patterns[] = {"cu*", "thrust::*", "nccl*", "npp*", "nv*", NULL};
    return matches_any(patterns, name);
}

bool may_be_block_barrier(const char *name) {
    static const char *const patterns[] = {"cub::Block*",
                                           "cuda::barrier*",
                                           "cuda::std::barrier*",
                                           "cuda::pipeline*",
                                           "cuda::ptx::*",
                                           "cuda::device::*",
                                           "cuda::std::__barrier*",
                                           "__mbarrier*",
                                           "__cluster*",
                                           NULL};
    return matches_any(patterns, name);
}

bool has_float_twin(const char *name) {
    static const char *const names[] = {
        "acos",     "acosh", "asin",  "asinh", "atan", "atan2",  "atanh", "cbrt",  "ceil",
        "copysign", "cos",   "cosh",  "cospi", "erf",  "erfc",   "exp",   "exp10", "exp2",
        "expm1",    "fabs",  "floor", "fma",   "fmax", "fmin",   "fmod",  "hypot", "lgamma",
        "log",      "log10", "log1p", "log2",  "pow",  "rint",   "round", "rsqrt", "sin",
        "sinh",     "sinpi", "sqrt",  "tan",   "tanh", "tgamma", "trunc", NULL};
    return matches_any(names, name);
}

const char *space_name(Space space) {
    static const char *const names[] = {
        [SPACE_UNKNOWN] = "global",  [SPACE_HOST] = "host",     [SPACE_PINNED] = "pinned host",
        [SPACE_MANAGED] = "managed", [SPACE_DEVICE] = "device", [SPACE_CONSTANT] = "constant",
        [SPACE_SHARED] = "shared",   [SPACE_THREAD] = "local"};
    return names[space];
}
