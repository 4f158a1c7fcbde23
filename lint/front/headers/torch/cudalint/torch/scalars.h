// The types of a tensor's elements.
#pragma once

#include <cudalint/torch/macros.h>

#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>
#ifdef __CUDACC__
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#endif

#define __CUDALINT_TORCH_MIXED(H, op, T, Result)                                                   \
    C10_HOST_DEVICE Result operator op(H, T), operator op(T, H);
#define __CUDALINT_TORCH_ARITHMETIC(H, op)                                                         \
    C10_HOST_DEVICE H operator op(const H &, const H &), &operator op##=(H &, const H &);          \
    C10_HOST_DEVICE float &operator op##=(float &, const H &);                                     \
    __CUDALINT_TORCH_MIXED(H, op, float, float) __CUDALINT_TORCH_MIXED(H, op, double, double)      \
    __CUDALINT_TORCH_MIXED(H, op, int, H) __CUDALINT_TORCH_MIXED(H, op, int64_t, H)
// PyTorch compares through float, which is unambiguous only with the macros that hide the operators
// of __half. Exact matches serve with those macros and without.
#define __CUDALINT_TORCH_COMPARISON(H, op)                                                         \
    template <class A, class B, detail::if_mixes<H, A, B> = 0>                                     \
    C10_HOST_DEVICE bool operator op(A, B);
#define __CUDALINT_TORCH_FLOAT(H, Bits, ...)                                                       \
    struct H {                                                                                     \
        Bits x;                                                                                    \
        struct from_bits_t {};                                                                     \
        C10_HOST_DEVICE static constexpr from_bits_t from_bits() { return {}; }                    \
        H() = default;                                                                             \
        C10_HOST_DEVICE constexpr H(Bits bits, from_bits_t) : x(bits) {}                           \
        C10_HOST_DEVICE H(float);                                                                  \
        C10_HOST_DEVICE operator float() const;                                                    \
        __VA_ARGS__                                                                                \
    };                                                                                             \
    C10_HOST_DEVICE H operator-(const H &);                                                        \
    __CUDALINT_TORCH_ARITHMETIC(H, +) __CUDALINT_TORCH_ARITHMETIC(H, -)                            \
    __CUDALINT_TORCH_ARITHMETIC(H, *) __CUDALINT_TORCH_ARITHMETIC(H, /)
#ifdef __CUDACC__
#define __CUDALINT_TORCH_NATIVE(H, Native, manner)                                                 \
    C10_HOST_DEVICE H(const Native &);                                                             \
    manner C10_HOST_DEVICE operator Native() const;
#else
#define __CUDALINT_TORCH_NATIVE(H, Native, manner)
#endif

namespace c10 {
namespace detail {
template <class H, class A, class B>
using if_mixes = std::enable_if_t<(std::is_same<A, H>::value && std::is_same<B, H>::value) ||
                                  (std::is_same<A, H>::value && std::is_arithmetic<B>::value) ||
                                  (std::is_arithmetic<A>::value && std::is_same<B, H>::value), int>;
}
__CUDALINT_TORCH_FLOAT(Half, uint16_t, __CUDALINT_TORCH_NATIVE(Half, __half, ))
__CUDALINT_TORCH_FLOAT(BFloat16, uint16_t,
                       __CUDALINT_TORCH_NATIVE(BFloat16, __nv_bfloat16, explicit))
__CUDALINT_TORCH_FLOAT(Float8_e5m2, uint8_t)
__CUDALINT_TORCH_FLOAT(Float8_e4m3fn, uint8_t)
__CUDALINT_TORCH_FLOAT(Float8_e5m2fnuz, uint8_t)
__CUDALINT_TORCH_FLOAT(Float8_e4m3fnuz, uint8_t)
__CUDALINT_TORCH_FLOAT(Float8_e8m0fnu, uint8_t)
__CUDALINT_TORCH_COMPARISON(Half, ==) __CUDALINT_TORCH_COMPARISON(Half, !=)
__CUDALINT_TORCH_COMPARISON(Half, <) __CUDALINT_TORCH_COMPARISON(Half, <=)
__CUDALINT_TORCH_COMPARISON(Half, >) __CUDALINT_TORCH_COMPARISON(Half, >=)

template <class T> struct alignas(2 * sizeof(T)) complex {
    using value_type = T;
    T real_ = T(0), imag_ = T(0);
    constexpr complex() = default;
    C10_HOST_DEVICE constexpr complex(const T &re, const T &im = T()) : real_(re), imag_(im) {}
    template <class U> C10_HOST_DEVICE complex(const complex<U> &);
    C10_HOST_DEVICE T real() const, imag() const;
    C10_HOST_DEVICE void real(T), imag(T);
    C10_HOST_DEVICE explicit operator bool() const;
    template <class U> C10_HOST_DEVICE complex &operator+=(const U &);
    template <class U> C10_HOST_DEVICE complex &operator-=(const U &);
    template <class U> C10_HOST_DEVICE complex &operator*=(const U &);
    template <class U> C10_HOST_DEVICE complex &operator/=(const U &);
};
#define __CUDALINT_TORCH_COMPLEX(Result, op)                                                       \
    template <class T> C10_HOST_DEVICE Result operator op(const complex<T> &, const complex<T> &); \
    template <class T> C10_HOST_DEVICE Result operator op(const complex<T> &,                      \
                                                          const typename complex<T>::value_type &);\
    template <class T> C10_HOST_DEVICE Result operator op(const typename complex<T>::value_type &, \
                                                          const complex<T> &);
__CUDALINT_TORCH_COMPLEX(complex<T>, +) __CUDALINT_TORCH_COMPLEX(complex<T>, -)
__CUDALINT_TORCH_COMPLEX(complex<T>, *) __CUDALINT_TORCH_COMPLEX(complex<T>, /)
__CUDALINT_TORCH_COMPLEX(bool, ==) __CUDALINT_TORCH_COMPLEX(bool, !=)
template <class T> C10_HOST_DEVICE complex<T> operator-(const complex<T> &);
template <class T> struct is_complex : std::false_type {};
template <class T> struct is_complex<complex<T>> : std::true_type {};
template <class T> struct scalar_value_type { using type = T; };
template <class T> struct scalar_value_type<complex<T>> { using type = T; };

struct qint8 { using underlying = int8_t; int8_t val_; };
struct quint8 { using underlying = uint8_t; uint8_t val_; };
struct qint32 { using underlying = int32_t; int32_t val_; };

// The numbers are PyTorch's, and lint/cuda/torch_calls.c knows them too.
enum class ScalarType : int8_t {
    Byte, Char, Short, Int, Long, Half, Float, Double, ComplexHalf, ComplexFloat, ComplexDouble,
    Bool, QInt8, QUInt8, QInt32, BFloat16, QUInt4x2, QUInt2x4, Bits1x8, Bits2x4, Bits4x2, Bits8,
    Bits16, Float8_e5m2, Float8_e4m3fn, Float8_e5m2fnuz, Float8_e4m3fnuz, UInt16, UInt32, UInt64,
    Float8_e8m0fnu = 44, Float4_e2m1fn_x2, Undefined = 48, NumOptions
};
namespace impl {
template <ScalarType> struct ScalarTypeToCPPType;
template <ScalarType S> using ScalarTypeToCPPTypeT = typename ScalarTypeToCPPType<S>::type;
}
template <class T> struct CppTypeToScalarType;
#define __CUDALINT_TORCH_TYPE(Name, ...)                                                           \
    constexpr ScalarType k##Name = ScalarType::Name;                                               \
    template <> struct impl::ScalarTypeToCPPType<k##Name> { using type = __VA_ARGS__; static type t; }; \
    template <> struct CppTypeToScalarType<__VA_ARGS__> : std::integral_constant<ScalarType, k##Name> {};
__CUDALINT_TORCH_TYPE(Byte, uint8_t) __CUDALINT_TORCH_TYPE(Char, int8_t)
__CUDALINT_TORCH_TYPE(Short, int16_t) __CUDALINT_TORCH_TYPE(Int, int)
__CUDALINT_TORCH_TYPE(Long, int64_t) __CUDALINT_TORCH_TYPE(Half, Half)
__CUDALINT_TORCH_TYPE(Float, float) __CUDALINT_TORCH_TYPE(Double, double)
__CUDALINT_TORCH_TYPE(ComplexHalf, complex<Half>) __CUDALINT_TORCH_TYPE(ComplexFloat, complex<float>)
__CUDALINT_TORCH_TYPE(ComplexDouble, complex<double>) __CUDALINT_TORCH_TYPE(Bool, bool)
__CUDALINT_TORCH_TYPE(QInt8, qint8) __CUDALINT_TORCH_TYPE(QUInt8, quint8)
__CUDALINT_TORCH_TYPE(QInt32, qint32) __CUDALINT_TORCH_TYPE(BFloat16, BFloat16)
__CUDALINT_TORCH_TYPE(Float8_e5m2, Float8_e5m2) __CUDALINT_TORCH_TYPE(Float8_e4m3fn, Float8_e4m3fn)
__CUDALINT_TORCH_TYPE(Float8_e5m2fnuz, Float8_e5m2fnuz)
__CUDALINT_TORCH_TYPE(Float8_e4m3fnuz, Float8_e4m3fnuz)
__CUDALINT_TORCH_TYPE(Float8_e8m0fnu, Float8_e8m0fnu) __CUDALINT_TORCH_TYPE(UInt16, uint16_t)
__CUDALINT_TORCH_TYPE(UInt32, uint32_t) __CUDALINT_TORCH_TYPE(UInt64, uint64_t)
constexpr ScalarType kFloat4_e2m1fn_x2 = ScalarType::Float4_e2m1fn_x2;

const char *toString(ScalarType);
size_t elementSize(ScalarType);
bool isFloatingType(ScalarType), isReducedFloatingType(ScalarType), isComplexType(ScalarType),
    isIntegralType(ScalarType, bool with_bool = false), isSignedType(ScalarType),
    isFloat8Type(ScalarType), canCast(ScalarType, ScalarType);
ScalarType promoteTypes(ScalarType, ScalarType), toRealValueType(ScalarType),
    toComplexType(ScalarType), get_default_dtype_as_scalartype();
template <class To, class From> C10_HOST_DEVICE To convert(From);
template <class To, class From> C10_HOST_DEVICE To bit_cast(const From &);

class Scalar {
  public:
    Scalar();
    template <class T, std::enable_if_t<std::is_convertible<T, float>::value || is_complex<T>::value, int> = 0>
    Scalar(T);
    template <class T> T to() const;
    float toFloat() const;
    double toDouble() const;
    int toInt() const;
    int64_t toLong() const;
    Half toHalf() const;
    bool toBool() const, isFloatingPoint() const, isIntegral(bool = false) const, isBoolean() const;
    ScalarType type() const;
    Scalar operator-() const;
  private:
    int64_t bits;
};
} // namespace c10

namespace at {
using namespace c10;
template <class T> struct OpMathType {
    using type = std::conditional_t<std::is_class<T>::value && sizeof(T) <= 2, float, T>;
};
template <> struct OpMathType<complex<Half>> { using type = complex<float>; };
template <class T> using opmath_type = typename OpMathType<T>::type;
template <class T, bool on_gpu> struct AccumulateType {
    using type = std::conditional_t<std::is_same<T, bool>::value, bool,
                 std::conditional_t<std::is_integral<T>::value, int64_t,
                 std::conditional_t<std::is_same<T, float>::value && !on_gpu, double, opmath_type<T>>>>;
};
template <class T, bool on_gpu> using acc_type = typename AccumulateType<T, on_gpu>::type;
ScalarType toOpMathType(ScalarType), toAccumulateType(ScalarType, bool on_gpu);
template <class T> struct numeric_limits {
    C10_HOST_DEVICE static T lowest(), max(), lower_bound(), upper_bound();
};
template <class T> C10_HOST_DEVICE bool _isnan(T);
template <class T> C10_HOST_DEVICE bool _isinf(T);
template <class T> C10_HOST_DEVICE constexpr T ceil_div(T a, T b) { return (a + b - 1) / b; }
template <class T> C10_HOST_DEVICE constexpr T round_up(T a, T b) { return ceil_div(a, b) * b; }
} // namespace at

namespace std {
#define __CUDALINT_TORCH_LIMITS(H)                                                                 \
    template <> struct numeric_limits<c10::H> {                                                    \
        static constexpr bool is_specialized = true, is_signed = true, is_integer = false,         \
                              has_infinity = sizeof(c10::H) == 2, has_quiet_NaN = true;            \
        static constexpr c10::H min() { return {}; }                                               \
        static constexpr c10::H max() { return {}; }                                               \
        static constexpr c10::H lowest() { return {}; }                                            \
        static constexpr c10::H epsilon() { return {}; }                                           \
        static constexpr c10::H infinity() { return {}; }                                          \
        static constexpr c10::H quiet_NaN() { return {}; }                                         \
    };
__CUDALINT_TORCH_LIMITS(Half) __CUDALINT_TORCH_LIMITS(BFloat16) __CUDALINT_TORCH_LIMITS(Float8_e5m2)
__CUDALINT_TORCH_LIMITS(Float8_e4m3fn) __CUDALINT_TORCH_LIMITS(Float8_e5m2fnuz)
__CUDALINT_TORCH_LIMITS(Float8_e4m3fnuz)
#define __CUDALINT_TORCH_OF_COMPLEX(Result, name)                                                  \
    template <class T> C10_HOST_DEVICE Result name(const c10::complex<T> &);
__CUDALINT_TORCH_OF_COMPLEX(T, real) __CUDALINT_TORCH_OF_COMPLEX(T, imag)
__CUDALINT_TORCH_OF_COMPLEX(T, abs) __CUDALINT_TORCH_OF_COMPLEX(T, arg)
__CUDALINT_TORCH_OF_COMPLEX(T, norm) __CUDALINT_TORCH_OF_COMPLEX(c10::complex<T>, conj)
__CUDALINT_TORCH_OF_COMPLEX(c10::complex<T>, exp) __CUDALINT_TORCH_OF_COMPLEX(c10::complex<T>, log)
__CUDALINT_TORCH_OF_COMPLEX(c10::complex<T>, sqrt)
} // namespace std

#ifdef __CUDACC__
namespace c10 {
__device__ Half __ldg(const Half *);
__device__ BFloat16 __ldg(const BFloat16 *);
}
#endif
