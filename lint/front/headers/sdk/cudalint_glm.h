// The vectors, matrices and quaternions of GLM, with its default packed layout. Projects keep it as
// a submodule, which a plain clone leaves empty.
#ifndef __CUDALINT_GLM_H
#define __CUDALINT_GLM_H

#include <cassert>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>

#ifdef __CUDACC__
#define GLM_FUNC_DECL __host__ __device__
#else
#define GLM_FUNC_DECL
#endif
#define GLM_FUNC_QUALIFIER GLM_FUNC_DECL inline
#define GLM_VERSION 1000

namespace glm {

typedef int length_t;
typedef unsigned int uint;
typedef float float32;
typedef double float64;
typedef std::int8_t int8;
typedef std::int16_t int16;
typedef std::int32_t int32;
typedef std::int64_t int64;
typedef std::uint8_t uint8;
typedef std::uint16_t uint16;
typedef std::uint32_t uint32;
typedef std::uint64_t uint64;
enum qualifier { packed_highp, highp = 0, mediump = 0, lowp = 0, defaultp = 0 };
typedef qualifier precision;

template <length_t L, class T, qualifier Q = defaultp> struct vec;
template <length_t C, length_t R, class T, qualifier Q = defaultp> struct mat;
template <class T, qualifier Q = defaultp> struct qua;

template <class T> struct __same { typedef T type; };
#define __CUDALINT_T typename __same<T>::type
#define __CUDALINT_SCALAR(T) typename std::enable_if<std::is_arithmetic<T>::value, T>::type

#define __CUDALINT_UPDATE(Self, op) template <class U> GLM_FUNC_DECL Self &operator op(const U &);
#define __CUDALINT_MEMBERS(Self, Part, count)                                                      \
    typedef T value_type;                                                                          \
    typedef Self type;                                                                             \
    typedef length_t length_type;                                                                  \
    Self() = default;                                                                              \
    GLM_FUNC_DECL static constexpr length_t length() { return count; }                             \
    GLM_FUNC_DECL Part &operator[](length_t);                                                      \
    GLM_FUNC_DECL const Part &operator[](length_t) const;                                          \
    __CUDALINT_UPDATE(Self, +=) __CUDALINT_UPDATE(Self, -=) __CUDALINT_UPDATE(Self, *=)            \
    __CUDALINT_UPDATE(Self, /=) __CUDALINT_UPDATE(Self, %=) __CUDALINT_UPDATE(Self, &=)            \
    __CUDALINT_UPDATE(Self, |=) __CUDALINT_UPDATE(Self, ^=)                                        \
    template <class A, class B, class... More> GLM_FUNC_DECL Self(A, B, More...);

#define __CUDALINT_VECTOR(L)                                                                       \
    __CUDALINT_MEMBERS(vec, T, L)                                                                  \
    GLM_FUNC_DECL explicit vec(T);                                                                 \
    template <length_t M, class U, class = typename std::enable_if<(M >= L)>::type>                \
    GLM_FUNC_DECL vec(const vec<M, U, Q> &);
template <class T, qualifier Q> struct vec<2, T, Q> {
    union { T x, r, s; };
    union { T y, g, t; };
    __CUDALINT_VECTOR(2)
};
template <class T, qualifier Q> struct vec<3, T, Q> {
    union { T x, r, s; };
    union { T y, g, t; };
    union { T z, b, p; };
    __CUDALINT_VECTOR(3)
};
template <class T, qualifier Q> struct vec<4, T, Q> {
    union { T x, r, s; };
    union { T y, g, t; };
    union { T z, b, p; };
    union { T w, a, q; };
    __CUDALINT_VECTOR(4)
};

template <length_t C, length_t R, class T, qualifier Q> struct mat {
    typedef vec<R, T, Q> col_type;
    typedef vec<C, T, Q> row_type;
    col_type value[C];
    __CUDALINT_MEMBERS(mat, col_type, C)
    GLM_FUNC_DECL explicit mat(T);
    template <length_t D, length_t S, class U> GLM_FUNC_DECL mat(const mat<D, S, U, Q> &);
};

template <class T, qualifier Q> struct qua {
    T x, y, z, w;
    __CUDALINT_MEMBERS(qua, T, 4)
    template <class U> GLM_FUNC_DECL qua(const qua<U, Q> &);
    GLM_FUNC_DECL explicit qua(const vec<3, T, Q> &);
    template <length_t N> GLM_FUNC_DECL qua(const mat<N, N, T, Q> &);
    template <length_t N> GLM_FUNC_DECL explicit operator mat<N, N, T, Q>() const;
};

#define __CUDALINT_MATRIX_NAMES(prefix, T, C)                                                      \
    typedef mat<C, C, T> prefix##mat##C;                                                           \
    typedef mat<C, 2, T> prefix##mat##C##x2;                                                       \
    typedef mat<C, 3, T> prefix##mat##C##x3;                                                       \
    typedef mat<C, 4, T> prefix##mat##C##x4;
#define __CUDALINT_MAKE_MATRIX(name, C, R)                                                         \
    template <class T> GLM_FUNC_DECL mat<C, R, T> make_mat##name(const T *);
#define __CUDALINT_NAMES(L)                                                                        \
    typedef vec<L, float> vec##L, fvec##L, f32vec##L;                                              \
    typedef vec<L, double> dvec##L, f64vec##L;                                                     \
    typedef vec<L, bool> bvec##L;                                                                  \
    typedef vec<L, int> ivec##L, i32vec##L;                                                        \
    typedef vec<L, uint> uvec##L, u32vec##L;                                                       \
    typedef vec<L, int8> i8vec##L;                                                                 \
    typedef vec<L, uint8> u8vec##L;                                                                \
    typedef vec<L, int16> i16vec##L;                                                               \
    typedef vec<L, uint16> u16vec##L;                                                              \
    typedef vec<L, int64> i64vec##L;                                                               \
    typedef vec<L, uint64> u64vec##L;                                                              \
    template <class T, qualifier Q = defaultp> using tvec##L = vec<L, T, Q>;                       \
    __CUDALINT_MATRIX_NAMES(, float, L)                                                            \
    __CUDALINT_MATRIX_NAMES(f, float, L)                                                           \
    __CUDALINT_MATRIX_NAMES(d, double, L)                                                          \
    template <class T> GLM_FUNC_DECL vec<L, T> make_vec##L(const T *);                             \
    __CUDALINT_MAKE_MATRIX(L, L, L) __CUDALINT_MAKE_MATRIX(L##x2, L, 2)                            \
    __CUDALINT_MAKE_MATRIX(L##x3, L, 3) __CUDALINT_MAKE_MATRIX(L##x4, L, 4)
__CUDALINT_NAMES(2) __CUDALINT_NAMES(3) __CUDALINT_NAMES(4)
typedef qua<float> quat, fquat;
typedef qua<double> dquat;

// Each of these starts a declaration over every vector, matrix or quaternion.
#define __CUDALINT_ON_V template <length_t L, class T, qualifier Q> GLM_FUNC_DECL
#define __CUDALINT_ON_M template <length_t C, length_t R, class T, qualifier Q> GLM_FUNC_DECL
#define __CUDALINT_ON_Q template <class T, qualifier Q> GLM_FUNC_DECL
#define __CUDALINT_V vec<L, T, Q>
#define __CUDALINT_M mat<C, R, T, Q>
#define __CUDALINT_Q qua<T, Q>

#define __CUDALINT_WITH_SCALAR(K, op)                                                              \
    __CUDALINT_ON_##K __CUDALINT_##K operator op(const __CUDALINT_##K &, __CUDALINT_T);            \
    __CUDALINT_ON_##K __CUDALINT_##K operator op(__CUDALINT_T, const __CUDALINT_##K &);
#define __CUDALINT_OPERATOR(K, op)                                                                 \
    __CUDALINT_WITH_SCALAR(K, op)                                                                  \
    __CUDALINT_ON_##K __CUDALINT_##K operator op(const __CUDALINT_##K &, const __CUDALINT_##K &);
#define __CUDALINT_COMMON(K)                                                                       \
    __CUDALINT_OPERATOR(K, +) __CUDALINT_OPERATOR(K, -) __CUDALINT_OPERATOR(K, /)                  \
    __CUDALINT_ON_##K __CUDALINT_##K operator-(const __CUDALINT_##K &);                            \
    __CUDALINT_ON_##K __CUDALINT_##K operator+(const __CUDALINT_##K &);                            \
    __CUDALINT_ON_##K bool operator==(const __CUDALINT_##K &, const __CUDALINT_##K &);             \
    __CUDALINT_ON_##K bool operator!=(const __CUDALINT_##K &, const __CUDALINT_##K &);             \
    __CUDALINT_ON_##K T *value_ptr(__CUDALINT_##K &);                                              \
    __CUDALINT_ON_##K const T *value_ptr(const __CUDALINT_##K &);
__CUDALINT_COMMON(V) __CUDALINT_COMMON(M) __CUDALINT_COMMON(Q)
__CUDALINT_OPERATOR(V, *) __CUDALINT_OPERATOR(Q, *) __CUDALINT_WITH_SCALAR(M, *)
__CUDALINT_OPERATOR(V, %) __CUDALINT_OPERATOR(V, &) __CUDALINT_OPERATOR(V, |)
__CUDALINT_OPERATOR(V, ^) __CUDALINT_OPERATOR(V, <<) __CUDALINT_OPERATOR(V, >>)
__CUDALINT_ON_M vec<R, T, Q> operator*(const __CUDALINT_M &, const typename __CUDALINT_M::row_type &);
__CUDALINT_ON_M vec<C, T, Q> operator*(const typename __CUDALINT_M::col_type &, const __CUDALINT_M &);
template <length_t C, length_t K, length_t R, class T, qualifier Q>
GLM_FUNC_DECL mat<C, R, T, Q> operator*(const mat<K, R, T, Q> &, const mat<C, K, T, Q> &);
__CUDALINT_ON_V __CUDALINT_V operator*(const __CUDALINT_Q &, const __CUDALINT_V &);

// Functions that take scalars and vectors alike.
#define __CUDALINT_EACH(name)                                                                      \
    template <class T, class... More> GLM_FUNC_DECL __CUDALINT_SCALAR(T) name(T, More...);         \
    template <length_t L, class T, qualifier Q, class... More>                                     \
    GLM_FUNC_DECL __CUDALINT_V name(const __CUDALINT_V &, const More &...);
#define __CUDALINT_SIX(a, b, c, d, e, f)                                                           \
    __CUDALINT_EACH(a) __CUDALINT_EACH(b) __CUDALINT_EACH(c) __CUDALINT_EACH(d)                    \
    __CUDALINT_EACH(e) __CUDALINT_EACH(f)
__CUDALINT_SIX(abs, sign, floor, ceil, round, trunc)
__CUDALINT_SIX(fract, mod, min, max, clamp, mix)
__CUDALINT_SIX(lerp, fma, sqrt, inversesqrt, pow, exp)
__CUDALINT_SIX(exp2, log, log2, sin, cos, tan)
__CUDALINT_SIX(asin, acos, atan, sinh, cosh, tanh)
__CUDALINT_SIX(radians, degrees, normalize, reflect, refract, faceforward)
__CUDALINT_EACH(cross) __CUDALINT_EACH(saturate)
template <class E, class T> GLM_FUNC_DECL T step(const E &, const T &);
template <class E, class T> GLM_FUNC_DECL T smoothstep(const E &, const E &, const T &);

#define __CUDALINT_MEASURE(name)                                                                   \
    template <class V, class... More>                                                              \
    GLM_FUNC_DECL typename V::value_type name(const V &, const More &...);                         \
    template <class T, class... More> GLM_FUNC_DECL __CUDALINT_SCALAR(T) name(T, More...);
__CUDALINT_MEASURE(dot) __CUDALINT_MEASURE(length) __CUDALINT_MEASURE(length2)
__CUDALINT_MEASURE(distance) __CUDALINT_MEASURE(distance2) __CUDALINT_MEASURE(determinant)
__CUDALINT_MEASURE(angle) __CUDALINT_MEASURE(compMin) __CUDALINT_MEASURE(compMax)
__CUDALINT_MEASURE(compAdd) __CUDALINT_MEASURE(compMul)

#define __CUDALINT_TEST(name)                                                                      \
    template <length_t L, class T, qualifier Q, class... More>                                     \
    GLM_FUNC_DECL vec<L, bool, Q> name(const __CUDALINT_V &, const More &...);
__CUDALINT_TEST(lessThan) __CUDALINT_TEST(lessThanEqual) __CUDALINT_TEST(greaterThan)
__CUDALINT_TEST(greaterThanEqual) __CUDALINT_TEST(equal) __CUDALINT_TEST(notEqual)
__CUDALINT_TEST(isnan) __CUDALINT_TEST(isinf)
GLM_FUNC_DECL bool isnan(double), isinf(double);
__CUDALINT_ON_V bool any(const __CUDALINT_V &);
__CUDALINT_ON_V bool all(const __CUDALINT_V &);

__CUDALINT_ON_M mat<R, C, T, Q> transpose(const __CUDALINT_M &);
__CUDALINT_ON_M __CUDALINT_M outerProduct(const vec<R, T, Q> &, const vec<C, T, Q> &);
__CUDALINT_ON_M __CUDALINT_Q quat_cast(const __CUDALINT_M &);
#define __CUDALINT_TRANSFORM(name)                                                                 \
    template <length_t C, length_t R, class T, qualifier Q, class... More>                         \
    GLM_FUNC_DECL __CUDALINT_M name(const __CUDALINT_M &, const More &...);
__CUDALINT_TRANSFORM(inverse) __CUDALINT_TRANSFORM(inverseTranspose)
__CUDALINT_TRANSFORM(matrixCompMult) __CUDALINT_TRANSFORM(translate)
__CUDALINT_TRANSFORM(rotate) __CUDALINT_TRANSFORM(scale)
__CUDALINT_ON_V mat<3, 3, T, Q> diagonal3x3(const __CUDALINT_V &);
__CUDALINT_ON_V mat<4, 4, T, Q> lookAt(const __CUDALINT_V &, const __CUDALINT_V &, const __CUDALINT_V &);
template <class T> GLM_FUNC_DECL mat<4, 4, T> perspective(T, T, T, T);

#define __CUDALINT_TURN(name)                                                                      \
    template <class T, qualifier Q, class... More>                                                 \
    GLM_FUNC_DECL __CUDALINT_Q name(const __CUDALINT_Q &, const More &...);
__CUDALINT_TURN(inverse) __CUDALINT_TURN(conjugate) __CUDALINT_TURN(normalize)
__CUDALINT_TURN(slerp) __CUDALINT_TURN(lerp) __CUDALINT_TURN(mix)
__CUDALINT_ON_V __CUDALINT_V rotate(const __CUDALINT_Q &, const __CUDALINT_V &);
__CUDALINT_ON_V __CUDALINT_Q angleAxis(const __CUDALINT_T &, const __CUDALINT_V &);
__CUDALINT_ON_Q mat<3, 3, T, Q> mat3_cast(const __CUDALINT_Q &);
__CUDALINT_ON_Q mat<4, 4, T, Q> mat4_cast(const __CUDALINT_Q &);
__CUDALINT_ON_Q mat<3, 3, T, Q> toMat3(const __CUDALINT_Q &);
__CUDALINT_ON_Q mat<4, 4, T, Q> toMat4(const __CUDALINT_Q &);
template <class T> GLM_FUNC_DECL qua<T> make_quat(const T *);

template <class T> GLM_FUNC_DECL constexpr T epsilon() { return std::numeric_limits<T>::epsilon(); }
template <class T> GLM_FUNC_DECL constexpr T pi() { return T(M_PI); }
template <class T> GLM_FUNC_DECL constexpr T two_pi() { return T(2 * M_PI); }
template <class T> GLM_FUNC_DECL constexpr T half_pi() { return T(M_PI_2); }
template <class T> GLM_FUNC_DECL constexpr T one_over_pi() { return T(M_1_PI); }

} // namespace glm

#endif
