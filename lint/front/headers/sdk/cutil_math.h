// Arithmetic on the vector types, as in the SDK's and the samples' helper header.
#ifndef CUTIL_MATH_H
#define CUTIL_MATH_H

#include <cuda_runtime.h>
#include <math.h>

typedef unsigned int uint;
typedef unsigned short ushort;

#define __CUDALINT_F static __host__ __device__
#define __CUDALINT_VECTOR_OPERATOR(V, T, op)                                                       \
    __CUDALINT_F V operator op(V, V), operator op(V, T), operator op(T, V);                        \
    __CUDALINT_F void operator op##=(V &, V), operator op##=(V &, T);
#define __CUDALINT_VECTOR_MATH(T, n)                                                               \
    __CUDALINT_VECTOR_OPERATOR(T##n, T, +) __CUDALINT_VECTOR_OPERATOR(T##n, T, -)                  \
    __CUDALINT_VECTOR_OPERATOR(T##n, T, *) __CUDALINT_VECTOR_OPERATOR(T##n, T, /)                  \
    __CUDALINT_F T##n operator-(T##n), min(T##n, T##n), max(T##n, T##n), abs(T##n),                \
        clamp(T##n, T, T), clamp(T##n, T##n, T##n), make_##T##n(T), make_##T##n(float##n),         \
        make_##T##n(int##n), make_##T##n(uint##n);                                                 \
    __CUDALINT_F T dot(T##n, T##n);
#define __CUDALINT_ALL_WIDTHS(T)                                                                   \
    __CUDALINT_VECTOR_MATH(T, 2) __CUDALINT_VECTOR_MATH(T, 3) __CUDALINT_VECTOR_MATH(T, 4)         \
    __CUDALINT_F T clamp(T, T, T);                                                                 \
    __CUDALINT_F T##2 make_##T##2(T##3);                                                           \
    __CUDALINT_F T##3 make_##T##3(T##2), make_##T##3(T##2, T), make_##T##3(T##4);                  \
    __CUDALINT_F T##4 make_##T##4(T##3), make_##T##4(T##3, T);
__CUDALINT_ALL_WIDTHS(float)
__CUDALINT_ALL_WIDTHS(int)
__CUDALINT_ALL_WIDTHS(uint)

#define __CUDALINT_GEOMETRY(V)                                                                     \
    __CUDALINT_F V normalize(V), lerp(V, V, float), smoothstep(V, V, V), fminf(V, V), fmaxf(V, V), \
        fmodf(V, V), floor(V), floorf(V), fracf(V), fabs(V);                                       \
    __CUDALINT_F float length(V);
__CUDALINT_GEOMETRY(float2)
__CUDALINT_GEOMETRY(float3)
__CUDALINT_GEOMETRY(float4)
__CUDALINT_F float3 cross(float3, float3), reflect(float3, float3);
__CUDALINT_F float lerp(float, float, float), smoothstep(float, float, float), fracf(float);

#endif
