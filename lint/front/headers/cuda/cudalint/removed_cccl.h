// What Thrust and CUB had until CUDA 13. It is read only for a file that lacks one of these.
#pragma once

#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#define __CUDALINT_BOTH_SIDES __host__ __device__

namespace thrust {
template <class T = void> struct identity {
    template <class U> __CUDALINT_BOTH_SIDES U &&operator()(U &&) const;
};
template <class Argument, class Result> struct unary_function {
    typedef Argument argument_type;
    typedef Result result_type;
};
template <class First, class Second, class Result> struct binary_function {
    typedef First first_argument_type;
    typedef Second second_argument_type;
    typedef Result result_type;
};
} // namespace thrust

namespace cub {
#define __CUDALINT_FUNCTOR(name, Result)                                                           \
    struct name {                                                                                  \
        template <class T, class U> __CUDALINT_BOTH_SIDES Result operator()(const T &, const U &) const; \
    };
__CUDALINT_FUNCTOR(Sum, T)
__CUDALINT_FUNCTOR(Difference, T)
__CUDALINT_FUNCTOR(Division, T)
__CUDALINT_FUNCTOR(Min, T)
__CUDALINT_FUNCTOR(Max, T)
__CUDALINT_FUNCTOR(Equality, bool)
__CUDALINT_FUNCTOR(Inequality, bool)

template <class T> struct FpLimits {
    static __CUDALINT_BOTH_SIDES T Max(), Lowest();
};
template <int N> struct Int2Type {
    enum { VALUE = N };
};
template <class T, class U> constexpr __CUDALINT_BOTH_SIDES T DivideAndRoundUp(T n, U d) {
    return (n + d - 1) / d;
}
__device__ unsigned LaneId(), WarpId(), LaneMaskLt(), LaneMaskLe(), LaneMaskGt(), LaneMaskGe();

template <class T, class Offset = long> using CountingInputIterator = thrust::counting_iterator<T>;
template <class T, class Offset = long> using ConstantInputIterator = thrust::constant_iterator<T>;
template <class Offset = long> using DiscardOutputIterator = thrust::discard_iterator<>;
template <class T, class Function, class Input, class Offset = long>
using TransformInputIterator = thrust::transform_iterator<Function, Input, T, T>;
} // namespace cub
