#pragma once
// The forms that CuTe is written in. It is known by its folder, so findings are shown at its callers.
#include <utility>
#define UNROLL #pragma unroll
namespace cute {
template <int N> struct Int {
    constexpr operator int() const { return N; }
};
template <class T> constexpr bool is_static = false;
template <int N> constexpr bool is_static<Int<N>> = true;

template <int I, class T, bool = is_static<T>> struct Cell {
    T value;
    constexpr Cell(T value) : value(value) {}
    constexpr T read() const { return value; }
};
template <int I, class T> struct Cell<I, T, true> {
    constexpr Cell(T) {}
    constexpr T read() const { return {}; }
};
template <class A, class B> struct pair : Cell<0, A>, Cell<1, B> {
    constexpr pair(A a, B b) : Cell<0, A>(a), Cell<1, B>(b) {}
};
template <int I, class A, class B> constexpr auto get(const pair<A, B> &p) {
    if constexpr (I == 0)
        return static_cast<const Cell<0, A> &>(p).read();
    else
        return static_cast<const Cell<1, B> &>(p).read();
}

template <class Layout> __device__ void copy(const float *from, float *to, const Layout &layout) {
    auto [first, count] = layout;
    UNROLL
    for (int i = 0; i < count; i++)
        to[first + i] = from[first + i];
}
} // namespace cute
template <class A, class B> struct std::tuple_size<cute::pair<A, B>> : std::integral_constant<size_t, 2> {};
template <size_t I, class A, class B> struct std::tuple_element<I, cute::pair<A, B>> {
    using type = std::conditional_t<I == 0, A, B>;
};
