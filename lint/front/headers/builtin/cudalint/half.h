// The 16-bit floating types, __half and __nv_bfloat16, and their pairs.
#if !defined(__CUDA_FP16_H__) && defined(__cplusplus)
#define __CUDA_FP16_H__
#define __CUDA_BF16_H__

#include <cuda_runtime.h>

#define __CUDALINT_FROM(H, T)                                                                      \
    __CUDALINT_HD H(T);                                                                            \
    __CUDALINT_HD H &operator=(T);                                                                 \
    __CUDALINT_HD operator T() const;
#define __CUDALINT_OPERATOR(H, op, compare)                                                        \
    __CUDALINT_HD H operator op(const H &, const H &), &operator op##=(H &, const H &);            \
    __CUDALINT_HD bool operator compare(const H &, const H &);
#define __CUDALINT_OPERATORS(H)                                                                    \
    __CUDALINT_OPERATOR(H, +, <) __CUDALINT_OPERATOR(H, -, >)                                      \
    __CUDALINT_OPERATOR(H, *, <=) __CUDALINT_OPERATOR(H, /, >=)                                    \
    __CUDALINT_HD bool operator==(const H &, const H &), operator!=(const H &, const H &);         \
    __CUDALINT_HD H operator+(const H &), operator-(const H &);
// `n` is empty for one value and 2 for a pair; comparing gives a `Truth`.
#define __CUDALINT_ARITHMETIC(H, n, Truth)                                                         \
    __CUDALINT_OPERATORS(H)                                                                        \
    __CUDALINT_HD H __hadd##n(H, H), __hsub##n(H, H), __hmul##n(H, H), __h##n##div(H, H),          \
        __hfma##n(H, H, H), __hneg##n(H), __habs##n(H), __hmax##n(H, H), __hmin##n(H, H),          \
        h##n##sqrt(H), h##n##rsqrt(H), h##n##rcp(H), h##n##exp(H), h##n##exp2(H), h##n##log(H),    \
        h##n##log2(H), h##n##sin(H), h##n##cos(H), h##n##tanh(H), h##n##floor(H), h##n##ceil(H),   \
        h##n##rint(H), h##n##trunc(H);                                                             \
    __CUDALINT_HD Truth __heq##n(H, H), __hne##n(H, H), __hlt##n(H, H), __hle##n(H, H),            \
        __hgt##n(H, H), __hge##n(H, H), __hisnan##n(H);                                            \
    __device__ H atomicAdd(H *, H), __ldg(const H *), __shfl_sync(unsigned, H, int, int = 32),     \
        __shfl_xor_sync(unsigned, H, int, int = 32),                                               \
        __shfl_up_sync(unsigned, H, unsigned, int = 32),                                           \
        __shfl_down_sync(unsigned, H, unsigned, int = 32);
#define __CUDALINT_ROUNDED(H, name, mode)                                                          \
    __CUDALINT_HD H __float2##name##_##mode(float), __int2##name##_##mode(int),                    \
        __uint2##name##_##mode(unsigned), __short2##name##_##mode(short);                          \
    __CUDALINT_HD int __##name##2int_##mode(H);                                                    \
    __CUDALINT_HD unsigned __##name##2uint_##mode(H);
#define __CUDALINT_HALF(H, name, Alias)                                                            \
    typedef struct { unsigned short x; } H##_raw;                                                  \
    struct __align__(2) H {                                                                        \
        H() = default;                                                                             \
        __CUDALINT_FROM(H, H##_raw) __CUDALINT_FROM(H, float) __CUDALINT_FROM(H, short)            \
        __CUDALINT_FROM(H, unsigned short) __CUDALINT_FROM(H, int) __CUDALINT_FROM(H, unsigned)    \
        __CUDALINT_FROM(H, long) __CUDALINT_FROM(H, unsigned long) __CUDALINT_FROM(H, long long)   \
        __CUDALINT_FROM(H, unsigned long long)                                                     \
        __CUDALINT_HD H(double);                                                                   \
        __CUDALINT_HD H &operator=(double);                                                        \
        __CUDALINT_HD operator bool() const;                                                       \
        __CUDALINT_HD operator signed char() const;                                                \
        __CUDALINT_HD operator unsigned char() const;                                              \
      protected:                                                                                   \
        unsigned short __x;                                                                        \
    };                                                                                             \
    struct __align__(4) H##2 {                                                                     \
        H x, y;                                                                                    \
        H##2() = default;                                                                          \
        __CUDALINT_HD H##2(const H &, const H &);                                                  \
    };                                                                                             \
    __CUDALINT_ARITHMETIC(H, , bool)                                                               \
    __CUDALINT_ARITHMETIC(H##2, 2, H##2)                                                           \
    __CUDALINT_ROUNDED(H, name, rn) __CUDALINT_ROUNDED(H, name, rz)                                \
    __CUDALINT_ROUNDED(H, name, ru) __CUDALINT_ROUNDED(H, name, rd)                                \
    __CUDALINT_HD H __float2##name(float), __double2##name(double), __low2##name(H##2),            \
        __high2##name(H##2), __short_as_##name(short), __ushort_as_##name(unsigned short);         \
    __CUDALINT_HD H##2 make_##name##2(H, H), __halves2##name##2(H, H), __##name##2##name##2(H),    \
        __float2##name##2_rn(float), __floats2##name##2_rn(float, float),                          \
        __float22##name##2_rn(float2), __low2##name##2(H##2), __high2##name##2(H##2),              \
        __lows2##name##2(H##2, H##2), __highs2##name##2(H##2, H##2), __lowhigh2highlow(H##2);      \
    __CUDALINT_HD float __##name##2float(H), __low2float(H##2), __high2float(H##2);                \
    __CUDALINT_HD float2 __##name##22float2(H##2);                                                 \
    __CUDALINT_HD short __##name##_as_short(H);                                                    \
    __CUDALINT_HD unsigned short __##name##_as_ushort(H);                                          \
    __CUDALINT_HD int __hisinf(H);                                                                 \
    __CUDALINT_HD unsigned __hgt2_mask(H##2, H##2), __hlt2_mask(H##2, H##2);                       \
    typedef H Alias;                                                                               \
    typedef H##2 Alias##2;

__CUDALINT_HALF(__half, half, half)
__CUDALINT_HALF(__nv_bfloat16, bfloat16, nv_bfloat16)
typedef __half nv_half, __nv_half;
typedef __half2 nv_half2, __nv_half2;

#endif
