// The vector types, with the sizes and alignments that CUDA gives them.
#ifndef __VECTOR_TYPES_H__
#define __VECTOR_TYPES_H__

#define __CUDALINT_ALIGN(T, count) __align__(sizeof(T) * count < 16 ? sizeof(T) * count : 16)
#define __CUDALINT_VECTORS(name, T)                                                                \
    typedef struct name##1 { T x; } name##1;                                                       \
    typedef struct __CUDALINT_ALIGN(T, 2) name##2 { T x, y; } name##2;                             \
    typedef struct name##3 { T x, y, z; } name##3;                                                 \
    typedef struct __CUDALINT_ALIGN(T, 4) name##4 { T x, y, z, w; } name##4;                       \
    static __host__ __device__ name##1 make_##name##1(T x);                                        \
    static __host__ __device__ name##2 make_##name##2(T x, T y);                                   \
    static __host__ __device__ name##3 make_##name##3(T x, T y, T z);                              \
    static __host__ __device__ name##4 make_##name##4(T x, T y, T z, T w);
__CUDALINT_VECTORS(char, signed char)
__CUDALINT_VECTORS(uchar, unsigned char)
__CUDALINT_VECTORS(short, short)
__CUDALINT_VECTORS(ushort, unsigned short)
__CUDALINT_VECTORS(int, int)
__CUDALINT_VECTORS(uint, unsigned)
__CUDALINT_VECTORS(long, long)
__CUDALINT_VECTORS(ulong, unsigned long)
__CUDALINT_VECTORS(longlong, long long)
__CUDALINT_VECTORS(ulonglong, unsigned long long)
__CUDALINT_VECTORS(float, float)
__CUDALINT_VECTORS(double, double)

typedef struct dim3 {
    unsigned x, y, z;
#ifdef __cplusplus
    __host__ __device__ constexpr dim3(unsigned vx = 1, unsigned vy = 1, unsigned vz = 1)
        : x(vx), y(vy), z(vz) {}
    __host__ __device__ constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
    __host__ __device__ constexpr operator uint3() const { return {x, y, z}; }
#endif
} dim3;

#endif
