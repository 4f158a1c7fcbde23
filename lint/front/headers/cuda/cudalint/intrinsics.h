// Atomics, warp functions and the other intrinsics that clang's headers lack, for every target.

#define __CUDALINT_D static __device__

extern "C" __device__ void __syncthreads(void);
__CUDALINT_D void __syncwarp(unsigned mask = 0xffffffff);
__CUDALINT_D void __barrier_sync(unsigned), __barrier_sync_count(unsigned, unsigned);
__CUDALINT_D int syncthreads_count(bool);
__CUDALINT_D bool syncthreads_and(bool), syncthreads_or(bool);
__CUDALINT_D void __nanosleep(unsigned);

#define __CUDALINT_ATOMIC(name, T)                                                                 \
    __CUDALINT_D T name(T *, T), name##_block(T *, T), name##_system(T *, T);
#define __CUDALINT_ATOMIC_INTEGERS(name)                                                           \
    __CUDALINT_ATOMIC(name, int)                                                                   \
    __CUDALINT_ATOMIC(name, unsigned) __CUDALINT_ATOMIC(name, unsigned long long)
#define __CUDALINT_ATOMIC_SIGNED(name)                                                             \
    __CUDALINT_ATOMIC_INTEGERS(name) __CUDALINT_ATOMIC(name, long long)
#define __CUDALINT_CAS(T)                                                                          \
    __CUDALINT_D T atomicCAS(T *, T, T), atomicCAS_block(T *, T, T), atomicCAS_system(T *, T, T);
__CUDALINT_ATOMIC_INTEGERS(atomicAdd)
__CUDALINT_ATOMIC(atomicAdd, float)
__CUDALINT_ATOMIC(atomicAdd, double)
__CUDALINT_ATOMIC(atomicAdd, float2)
__CUDALINT_ATOMIC(atomicAdd, float4)
__CUDALINT_ATOMIC(atomicSub, int)
__CUDALINT_ATOMIC(atomicSub, unsigned)
__CUDALINT_ATOMIC_INTEGERS(atomicExch)
__CUDALINT_ATOMIC(atomicExch, float)
__CUDALINT_ATOMIC(atomicInc, unsigned)
__CUDALINT_ATOMIC(atomicDec, unsigned)
__CUDALINT_ATOMIC_SIGNED(atomicMin)
__CUDALINT_ATOMIC_SIGNED(atomicMax)
__CUDALINT_ATOMIC_SIGNED(atomicAnd)
__CUDALINT_ATOMIC_SIGNED(atomicOr)
__CUDALINT_ATOMIC_SIGNED(atomicXor)
__CUDALINT_CAS(int)
__CUDALINT_CAS(unsigned)
__CUDALINT_CAS(unsigned short)
__CUDALINT_CAS(unsigned long long)

// For any type of 16 bytes that is aligned to them.
template <class T, bool = sizeof(T) == 16 && alignof(T) >= 16> struct __cudalint_wide {};
template <class T> struct __cudalint_wide<T, true> {
    typedef T type;
};
#define __CUDALINT_WIDE(scope)                                                                     \
    template <class T>                                                                             \
    __device__ typename __cudalint_wide<T>::type atomicCAS##scope(T *, T, T);                      \
    template <class T> __device__ typename __cudalint_wide<T>::type atomicExch##scope(T *, T);
__CUDALINT_WIDE() __CUDALINT_WIDE(_block) __CUDALINT_WIDE(_system)

// Old code defines its own shuffles of wider types, which win over a template.
template <class T> __CUDALINT_D T __shfl(T, int, int width = 32);
template <class T> __CUDALINT_D T __shfl_xor(T, int, int width = 32);
template <class T> __CUDALINT_D T __shfl_up(T, unsigned, int width = 32);
template <class T> __CUDALINT_D T __shfl_down(T, unsigned, int width = 32);
#define __CUDALINT_SHUFFLE(name, T, Lane)                                                          \
    __CUDALINT_D T name##_sync(unsigned, T, Lane, int width = 32);
#define __CUDALINT_WARP(T)                                                                         \
    __CUDALINT_SHUFFLE(__shfl, T, int)                                                             \
    __CUDALINT_SHUFFLE(__shfl_xor, T, int)                                                         \
    __CUDALINT_SHUFFLE(__shfl_up, T, unsigned)                                                     \
    __CUDALINT_SHUFFLE(__shfl_down, T, unsigned)                                                   \
    __CUDALINT_D unsigned __match_any_sync(unsigned, T), __match_all_sync(unsigned, T, int *);
__CUDALINT_WARP(int)
__CUDALINT_WARP(unsigned)
__CUDALINT_WARP(long)
__CUDALINT_WARP(unsigned long)
__CUDALINT_WARP(long long)
__CUDALINT_WARP(unsigned long long)
__CUDALINT_WARP(float)
__CUDALINT_WARP(double)
__CUDALINT_D unsigned __activemask(), __ballot_sync(unsigned, int), ballot(bool);
__CUDALINT_D int __all_sync(unsigned, int), __any_sync(unsigned, int), __uni_sync(unsigned, int);
__CUDALINT_D bool any(bool), all(bool);
__CUDALINT_D int __reduce_add_sync(unsigned, int), __reduce_min_sync(unsigned, int),
    __reduce_max_sync(unsigned, int);
__CUDALINT_D unsigned __reduce_add_sync(unsigned, unsigned), __reduce_min_sync(unsigned, unsigned),
    __reduce_max_sync(unsigned, unsigned), __reduce_and_sync(unsigned, unsigned),
    __reduce_or_sync(unsigned, unsigned), __reduce_xor_sync(unsigned, unsigned);

template <class T> struct __cudalint_same {
    typedef T type;
};
#define __CUDALINT_LOAD(name) template <class T> __device__ T name(const T *);
#define __CUDALINT_STORE(name)                                                                     \
    template <class T> __device__ void name(T *, typename __cudalint_same<T>::type);
__CUDALINT_LOAD(__ldca)
__CUDALINT_LOAD(__ldcg)
__CUDALINT_LOAD(__ldcs)
__CUDALINT_LOAD(__ldcv)
__CUDALINT_LOAD(__ldlu)
__CUDALINT_STORE(__stcg)
__CUDALINT_STORE(__stcs)
__CUDALINT_STORE(__stwb)
__CUDALINT_STORE(__stwt)
// Not a template, since programs define one of their own for the types that are not here.
#define __CUDALINT_LDG(T) __CUDALINT_D T __ldg(const T *);
#define __CUDALINT_LDG_VECTORS(T, name)                                                            \
    __CUDALINT_LDG(T) __CUDALINT_LDG(name##2) __CUDALINT_LDG(name##4)
__CUDALINT_LDG(char)
__CUDALINT_LDG_VECTORS(signed char, char)
__CUDALINT_LDG_VECTORS(unsigned char, uchar)
__CUDALINT_LDG_VECTORS(short, short)
__CUDALINT_LDG_VECTORS(unsigned short, ushort)
__CUDALINT_LDG_VECTORS(int, int)
__CUDALINT_LDG_VECTORS(unsigned, uint)
__CUDALINT_LDG_VECTORS(long, long)
__CUDALINT_LDG_VECTORS(unsigned long, ulong)
__CUDALINT_LDG_VECTORS(long long, longlong)
__CUDALINT_LDG_VECTORS(unsigned long long, ulonglong)
__CUDALINT_LDG_VECTORS(float, float)
__CUDALINT_LDG_VECTORS(double, double)

#define __CUDALINT_SPACE(Name, name)                                                               \
    __CUDALINT_D unsigned __is##Name(const void *);                                                \
    __CUDALINT_D size_t __cvta_generic_to_##name(const void *);                                    \
    __CUDALINT_D void *__cvta_##name##_to_generic(size_t);
__CUDALINT_SPACE(Global, global)
__CUDALINT_SPACE(Shared, shared)
__CUDALINT_SPACE(Constant, constant)
__CUDALINT_SPACE(Local, local)
__CUDALINT_SPACE(GridConstant, grid_constant)

__CUDALINT_D unsigned __isCtaShared(const void *), __isClusterShared(const void *);
__CUDALINT_D unsigned __clusterDimIsSpecified(), __clusterRelativeBlockRank(),
    __clusterSizeInBlocks(), __cluster_query_shared_rank(const void *);
__CUDALINT_D dim3 __clusterDim(), __clusterIdx(), __clusterGridDimInClusters(),
    __clusterRelativeBlockIdx();
__CUDALINT_D void __cluster_barrier_arrive(), __cluster_barrier_arrive_relaxed(),
    __cluster_barrier_wait(), __threadfence_cluster();
__CUDALINT_D void *__cluster_map_shared_rank(const void *, unsigned);
__CUDALINT_D void *__cluster_map_shared_multicast(const void *, unsigned);
__CUDALINT_D void __nv_memcpy_async_shared_global_4(void *, const void *, unsigned),
    __nv_memcpy_async_shared_global_8(void *, const void *, unsigned),
    __nv_memcpy_async_shared_global_16(void *, const void *, unsigned);
static __host__ __device__ unsigned short __nv_bswap16(unsigned short);
static __host__ __device__ unsigned __nv_bswap32(unsigned);
static __host__ __device__ unsigned long long __nv_bswap64(unsigned long long);
__CUDALINT_D void *__nv_aligned_device_malloc(size_t, size_t);
__CUDALINT_D void *__nv_associate_access_property(const void *, unsigned long long);

__CUDALINT_D unsigned __fns(unsigned, unsigned, int);
__CUDALINT_D unsigned __funnelshift_l(unsigned, unsigned, unsigned),
    __funnelshift_lc(unsigned, unsigned, unsigned), __funnelshift_r(unsigned, unsigned, unsigned),
    __funnelshift_rc(unsigned, unsigned, unsigned);
#define __CUDALINT_DOT(T, Pair, Quad)                                                              \
    __CUDALINT_D T __dp4a(T, T, T), __dp4a(Quad, Quad, T), __dp2a_lo(T, T, T),                     \
        __dp2a_lo(Pair, Quad, T), __dp2a_hi(T, T, T), __dp2a_hi(Pair, Quad, T);
__CUDALINT_DOT(int, short2, char4)
__CUDALINT_DOT(unsigned, ushort2, uchar4)
#define __CUDALINT_EXTREME(way, kind, T)                                                           \
    static __host__ __device__ T __vi##way##3_##kind(T, T, T), __viadd##way##_##kind(T, T, T),     \
        __vi##way##_##kind##_relu(T, T), __vi##way##3_##kind##_relu(T, T, T),                      \
        __viadd##way##_##kind##_relu(T, T, T), __vib##way##_##kind(T, T, bool *),                  \
        __vib##way##_##kind(T, T, bool *, bool *);
#define __CUDALINT_EXTREMES(kind, T)                                                               \
    __CUDALINT_EXTREME(min, kind, T) __CUDALINT_EXTREME(max, kind, T)
__CUDALINT_EXTREMES(s32, int)
__CUDALINT_EXTREMES(u32, unsigned)
__CUDALINT_EXTREMES(s16x2, unsigned)
__CUDALINT_EXTREMES(u16x2, unsigned)
#define __CUDALINT_PAIRS(mode)                                                                     \
    __CUDALINT_D float2 __fadd2_##mode(float2, float2), __fmul2_##mode(float2, float2),            \
        __ffma2_##mode(float2, float2, float2);
__CUDALINT_PAIRS(rn)
__CUDALINT_PAIRS(rz)
__CUDALINT_PAIRS(ru)
__CUDALINT_PAIRS(rd)

enum {
    __NV_ATOMIC_RELAXED, __NV_ATOMIC_CONSUME, __NV_ATOMIC_ACQUIRE, __NV_ATOMIC_RELEASE,
    __NV_ATOMIC_ACQ_REL, __NV_ATOMIC_SEQ_CST
};
enum {
    __NV_THREAD_SCOPE_THREAD, __NV_THREAD_SCOPE_BLOCK, __NV_THREAD_SCOPE_CLUSTER,
    __NV_THREAD_SCOPE_DEVICE, __NV_THREAD_SCOPE_SYSTEM
};
#define __CUDALINT_ORDERED(name)                                                                   \
    template <class T, class... Rest> __device__ T __nv_atomic_##name(T *, Rest...);
__CUDALINT_ORDERED(load_n) __CUDALINT_ORDERED(store_n) __CUDALINT_ORDERED(exchange_n)
__CUDALINT_ORDERED(fetch_add) __CUDALINT_ORDERED(fetch_sub) __CUDALINT_ORDERED(fetch_and)
__CUDALINT_ORDERED(fetch_or) __CUDALINT_ORDERED(fetch_xor) __CUDALINT_ORDERED(fetch_min)
__CUDALINT_ORDERED(fetch_max) __CUDALINT_ORDERED(compare_exchange_n)
__CUDALINT_ORDERED(load) __CUDALINT_ORDERED(store) __CUDALINT_ORDERED(exchange)
__CUDALINT_ORDERED(add) __CUDALINT_ORDERED(sub) __CUDALINT_ORDERED(and) __CUDALINT_ORDERED(or)
__CUDALINT_ORDERED(xor) __CUDALINT_ORDERED(min) __CUDALINT_ORDERED(max)
template <class T, class... Rest> __device__ bool __nv_atomic_compare_exchange(T *, Rest...);
__CUDALINT_D void __nv_atomic_thread_fence(int order, int scope = __NV_THREAD_SCOPE_SYSTEM);

// Older spellings.
__CUDALINT_D int mul24(int, int), mulhi(int, int), float_as_int(float);
__CUDALINT_D unsigned umul24(unsigned, unsigned), mulhi(unsigned, unsigned), float_as_uint(float);
__CUDALINT_D float int_as_float(int), uint_as_float(unsigned);
__CUDALINT_D int float2int(float, int mode = 1), double2int(double, int mode = 1);
__CUDALINT_D unsigned float2uint(float, int mode = 1), double2uint(double, int mode = 1);
__CUDALINT_D float int2float(int, int mode = 0), uint2float(unsigned, int mode = 0);
__CUDALINT_D double dadd(double, double, int mode = 0), dsub(double, double, int mode = 0),
    dmul(double, double, int mode = 0), float2double(float, int mode = 0),
    int2double(int, int mode = 0), uint2double(unsigned, int mode = 0),
    ll2double(long long, int mode = 0), ull2double(unsigned long long, int mode = 0);
__CUDALINT_D long long double2ll(double, int mode = 1);
__CUDALINT_D unsigned long long double2ull(double, int mode = 1);
__CUDALINT_D void __brkpt(int);

#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false
