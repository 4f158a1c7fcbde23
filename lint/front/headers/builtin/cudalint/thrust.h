// Thrust's vectors, iterators and policies, and its commonest algorithms. Each method is declared in a class
// of the name that Thrust gives it.
#ifndef __CUDALINT_THRUST_H
#define __CUDALINT_THRUST_H

#include <cuda_runtime.h>
#include <functional>
#include <initializer_list>
#include <iterator>
#include <tuple>
#include <utility>
#include <vector>

namespace thrust {

template <class T> class device_ptr;
template <class T> class device_reference;
template <class T> class device_allocator;

template <class T, class Pointer, class Derived> class reference {
    T *ptr;

  public:
    typedef typename std::remove_cv<T>::type value_type;
    __CUDALINT_HD operator value_type() const;
    __CUDALINT_HD Derived &operator+=(const value_type &), &operator-=(const value_type &),
        &operator*=(const value_type &), &operator/=(const value_type &), &operator++();
    __CUDALINT_HD Pointer operator&() const;
};
template <class T>
class device_reference : public reference<T, device_ptr<T>, device_reference<T>> {
  public:
    __CUDALINT_HD device_reference &operator=(const typename std::remove_cv<T>::type &);
    __CUDALINT_HD device_reference &operator=(const device_reference &);
};

template <class Derived, class Value, class Reference> class iterator_facade {
  public:
    typedef std::random_access_iterator_tag iterator_category;
    typedef typename std::remove_cv<Value>::type value_type;
    typedef ptrdiff_t difference_type;
    typedef Reference reference;
    typedef void pointer;
    __CUDALINT_HD Reference operator*() const, operator[](ptrdiff_t) const;
    __CUDALINT_HD Derived &operator++(), &operator--(), &operator+=(ptrdiff_t),
        &operator-=(ptrdiff_t), operator++(int), operator--(int), operator-(ptrdiff_t) const;
};
#define __CUDALINT_ITERATORS(Result, op)                                                           \
    template <class D, class V, class R, class E, class W, class S>                                \
    __CUDALINT_HD Result operator op(const iterator_facade<D, V, R> &,                             \
                                     const iterator_facade<E, W, S> &);
__CUDALINT_ITERATORS(ptrdiff_t, -)
__CUDALINT_ITERATORS(bool, ==)
__CUDALINT_ITERATORS(bool, !=)
__CUDALINT_ITERATORS(bool, <)
template <class D, class V, class R>
__CUDALINT_HD D operator+(const iterator_facade<D, V, R> &, ptrdiff_t);

template <class T, class Derived>
class pointer : public iterator_facade<Derived, T, device_reference<T>> {
    T *m_iterator;

  public:
    __CUDALINT_HD T *get() const;
    __CUDALINT_HD explicit operator bool() const;
};
template <class T> class device_ptr : public pointer<T, device_ptr<T>> {
  public:
    __CUDALINT_HD device_ptr();
    template <class U> __CUDALINT_HD explicit device_ptr(U *);
    template <class U> __CUDALINT_HD device_ptr(const device_ptr<U> &);
};
template <class T> __CUDALINT_HD T *raw_pointer_cast(device_ptr<T>);
template <class T> __CUDALINT_HD T *raw_pointer_cast(T *);
template <class T> __CUDALINT_HD device_ptr<T> device_pointer_cast(T *);
template <class T> device_ptr<T> device_malloc(size_t count);
template <class T> void device_free(device_ptr<T>);

namespace detail {
template <class T, class Allocator> struct storage_of {
    typedef T *pointer;
    typedef T &reference;
};
template <class T, class U> struct storage_of<T, device_allocator<U>> {
    typedef device_ptr<T> pointer;
    typedef device_reference<T> reference;
};

template <class Pointer>
class normal_iterator : public iterator_facade<normal_iterator<Pointer>,
                                               typename std::iterator_traits<Pointer>::value_type,
                                               typename std::iterator_traits<Pointer>::reference> {
    Pointer m_iterator;

  public:
    __CUDALINT_HD normal_iterator();
    template <class Other> __CUDALINT_HD normal_iterator(const normal_iterator<Other> &);
    __CUDALINT_HD const Pointer &base() const;
};

template <class T, class Allocator> class vector_base {
    void *m_storage[3];

  public:
    typedef T value_type;
    typedef size_t size_type;
    typedef typename storage_of<T, Allocator>::pointer pointer;
    typedef typename storage_of<const T, Allocator>::pointer const_pointer;
    typedef typename storage_of<T, Allocator>::reference reference;
    typedef typename storage_of<const T, Allocator>::reference const_reference;
    typedef normal_iterator<pointer> iterator;
    typedef normal_iterator<const_pointer> const_iterator;
    size_t size() const, capacity() const;
    bool empty() const;
    pointer data();
    const_pointer data() const;
    reference operator[](size_t), front(), back();
    const_reference operator[](size_t) const, front() const, back() const;
    iterator begin(), end(), erase(iterator), erase(iterator, iterator);
    const_iterator begin() const, end() const, cbegin() const, cend() const;
    void resize(size_t), resize(size_t, const T &), reserve(size_t), clear(), shrink_to_fit(),
        push_back(const T &), pop_back(), assign(size_t, const T &), swap(vector_base &);
    template <class Iterator> void assign(Iterator, Iterator);
};
} // namespace detail

#define __CUDALINT_VECTOR(name, Default)                                                           \
    template <class T, class Allocator = Default<T>>                                               \
    class name : public detail::vector_base<T, Allocator> {                                        \
      public:                                                                                      \
        name();                                                                                    \
        ~name();                                                                                   \
        explicit name(size_t);                                                                     \
        name(size_t, const T &);                                                                   \
        name(const name &);                                                                        \
        name(name &&);                                                                             \
        name(std::initializer_list<T>);                                                            \
        template <class I, class = typename std::iterator_traits<I>::value_type> name(I, I);       \
        template <class U, class A> name(const detail::vector_base<U, A> &);                       \
        template <class U, class A> name(const std::vector<U, A> &);                               \
        name &operator=(const name &), &operator=(name &&);                                        \
        template <class U, class A> name &operator=(const detail::vector_base<U, A> &);            \
        template <class U, class A> name &operator=(const std::vector<U, A> &);                    \
    };
__CUDALINT_VECTOR(host_vector, std::allocator)
__CUDALINT_VECTOR(device_vector, device_allocator)

using std::divides;
using std::equal_to;
using std::greater;
using std::less;
using std::minus;
using std::multiplies;
using std::negate;
using std::plus;
template <class T = void> struct maximum { __CUDALINT_HD T operator()(const T &, const T &) const; };
template <class T = void> struct minimum { __CUDALINT_HD T operator()(const T &, const T &) const; };

template <class T = void> struct identity { __CUDALINT_HD const T &operator()(const T &) const; };
template <class A, class R> struct unary_function { typedef A argument_type; typedef R result_type; };
template <class A, class B, class R> struct binary_function { typedef R result_type; };

using std::distance;
using std::get;
using std::make_pair;
using std::make_tuple;
using std::pair;
using std::tie;
using std::tuple;

template <class T> class counting_iterator : public iterator_facade<counting_iterator<T>, T, T> {
    T m_iterator;

  public:
    __CUDALINT_HD explicit counting_iterator(T = T());
};
template <class T> __CUDALINT_HD counting_iterator<T> make_counting_iterator(T);

// The other adaptors, with the items that they give.
template <class I> using __item = typename std::iterator_traits<I>::value_type;
template <class I> using __reference = typename std::iterator_traits<I>::reference;
#define __CUDALINT_ADAPTOR(name)                                                                   \
    void *m_parts[2];                                                                              \
                                                                                                   \
  public:                                                                                          \
    template <class... Parts> __CUDALINT_HD explicit name(Parts...);
template <class T> class constant_iterator : public iterator_facade<constant_iterator<T>, T, T> {
    __CUDALINT_ADAPTOR(constant_iterator)
};
template <class T = int> class discard_iterator : public iterator_facade<discard_iterator<T>, T, T &> {
    __CUDALINT_ADAPTOR(discard_iterator)
};
template <class I>
class reverse_iterator : public iterator_facade<reverse_iterator<I>, __item<I>, __reference<I>> {
    __CUDALINT_ADAPTOR(reverse_iterator)
};
template <class I, class Map>
class permutation_iterator
    : public iterator_facade<permutation_iterator<I, Map>, __item<I>, __reference<I>> {
    __CUDALINT_ADAPTOR(permutation_iterator)
};
template <class F, class I, class R = decltype(std::declval<F &>()(std::declval<__item<I>>()))>
class transform_iterator
    : public iterator_facade<transform_iterator<F, I, R>, typename std::decay<R>::type, R> {
    __CUDALINT_ADAPTOR(transform_iterator)
};
template <class Tuple> class zip_iterator;
template <class... I>
class zip_iterator<tuple<I...>>
    : public iterator_facade<zip_iterator<tuple<I...>>, tuple<__item<I>...>, tuple<__reference<I>...>> {
    __CUDALINT_ADAPTOR(zip_iterator)
};
template <class T> __CUDALINT_HD constant_iterator<T> make_constant_iterator(T);
__CUDALINT_HD discard_iterator<> make_discard_iterator();
template <class I> __CUDALINT_HD reverse_iterator<I> make_reverse_iterator(I);
template <class I, class M> __CUDALINT_HD permutation_iterator<I, M> make_permutation_iterator(I, M);
template <class F, class I> __CUDALINT_HD transform_iterator<F, I> make_transform_iterator(I, F);
template <class... I> __CUDALINT_HD zip_iterator<tuple<I...>> make_zip_iterator(tuple<I...>);
template <class... I> __CUDALINT_HD zip_iterator<tuple<I...>> make_zip_iterator(I...);

namespace detail {
template <class Policy> struct execution_policy_base {};
struct seq_t : execution_policy_base<seq_t> {};
} // namespace detail
namespace cpp {
struct par_t : thrust::detail::execution_policy_base<par_t> {};
} // namespace cpp
namespace cuda_cub {
#define __CUDALINT_POLICY(name, OnStream)                                                          \
    class OnStream : public thrust::detail::execution_policy_base<OnStream> {                      \
        cudaStream_t stream;                                                                       \
                                                                                                   \
      public:                                                                                      \
        OnStream on(const cudaStream_t &) const;                                                   \
    };                                                                                             \
    struct name##_t : thrust::detail::execution_policy_base<name##_t> {                            \
        OnStream on(const cudaStream_t &) const;                                                   \
        template <class Allocator> name##_t operator()(Allocator &&) const;                        \
    };                                                                                             \
    static constexpr name##_t name{};
__CUDALINT_POLICY(par, execute_on_stream)
__CUDALINT_POLICY(par_nosync, execute_on_stream_nosync)
} // namespace cuda_cub
namespace cuda {
using cuda_cub::par;
using cuda_cub::par_nosync;
} // namespace cuda
static constexpr detail::seq_t seq{};
static constexpr cpp::par_t host{};
static constexpr cuda_cub::par_t device{};

// Each takes an optional policy, an iterator, and whatever else. `Result` may name the type of the
// first argument as I, and that of a later one by its number.
template <int N, class... Rest> using __nth = typename std::tuple_element<N - 1, tuple<Rest...>>::type;
#define __CUDALINT_ALGORITHM(name, ...)                                                            \
    template <class I, class... Rest, class = __item<I>> __CUDALINT_HD __VA_ARGS__ name(I, Rest...); \
    template <class P, class I, class... Rest>                                                     \
    __CUDALINT_HD __VA_ARGS__ name(const detail::execution_policy_base<P> &, I, Rest...);
// The last argument but for a functor.
template <class... Rest> using __output = __nth<sizeof...(Rest) - 1, Rest...>;
__CUDALINT_ALGORITHM(fill, void)
__CUDALINT_ALGORITHM(sequence, void)
__CUDALINT_ALGORITHM(generate, void)
__CUDALINT_ALGORITHM(tabulate, void)
__CUDALINT_ALGORITHM(sort, void)
__CUDALINT_ALGORITHM(stable_sort, void)
__CUDALINT_ALGORITHM(sort_by_key, void)
__CUDALINT_ALGORITHM(stable_sort_by_key, void)
__CUDALINT_ALGORITHM(reverse, void)
__CUDALINT_ALGORITHM(replace, void)
__CUDALINT_ALGORITHM(replace_if, void)
__CUDALINT_ALGORITHM(scatter, void)
__CUDALINT_ALGORITHM(uninitialized_fill, void)
__CUDALINT_ALGORITHM(for_each, I)
__CUDALINT_ALGORITHM(for_each_n, I)
__CUDALINT_ALGORITHM(fill_n, I)
__CUDALINT_ALGORITHM(generate_n, I)
__CUDALINT_ALGORITHM(min_element, I)
__CUDALINT_ALGORITHM(max_element, I)
__CUDALINT_ALGORITHM(find, I)
__CUDALINT_ALGORITHM(find_if, I)
__CUDALINT_ALGORITHM(find_if_not, I)
__CUDALINT_ALGORITHM(remove, I)
__CUDALINT_ALGORITHM(remove_if, I)
__CUDALINT_ALGORITHM(unique, I)
__CUDALINT_ALGORITHM(partition, I)
__CUDALINT_ALGORITHM(stable_partition, I)
__CUDALINT_ALGORITHM(all_of, bool)
__CUDALINT_ALGORITHM(any_of, bool)
__CUDALINT_ALGORITHM(none_of, bool)
__CUDALINT_ALGORITHM(equal, bool)
__CUDALINT_ALGORITHM(is_sorted, bool)
__CUDALINT_ALGORITHM(count, ptrdiff_t)
__CUDALINT_ALGORITHM(count_if, ptrdiff_t)
__CUDALINT_ALGORITHM(reduce, __item<I>)
__CUDALINT_ALGORITHM(minmax_element, pair<I, I>)
__CUDALINT_ALGORITHM(copy, __nth<2, Rest...>)
__CUDALINT_ALGORITHM(copy_n, __nth<2, Rest...>)
__CUDALINT_ALGORITHM(inclusive_scan, __nth<2, Rest...>)
__CUDALINT_ALGORITHM(exclusive_scan, __nth<2, Rest...>)
__CUDALINT_ALGORITHM(transform_inclusive_scan, __nth<2, Rest...>)
__CUDALINT_ALGORITHM(transform_exclusive_scan, __nth<2, Rest...>)
__CUDALINT_ALGORITHM(adjacent_difference, __nth<2, Rest...>)
__CUDALINT_ALGORITHM(reverse_copy, __nth<2, Rest...>)
__CUDALINT_ALGORITHM(unique_copy, __nth<2, Rest...>)
__CUDALINT_ALGORITHM(swap_ranges, __nth<2, Rest...>)
__CUDALINT_ALGORITHM(transform_reduce, __nth<3, Rest...>)
__CUDALINT_ALGORITHM(inner_product, __nth<3, Rest...>)
__CUDALINT_ALGORITHM(gather, __nth<3, Rest...>)
__CUDALINT_ALGORITHM(inclusive_scan_by_key, __nth<3, Rest...>)
__CUDALINT_ALGORITHM(exclusive_scan_by_key, __nth<3, Rest...>)
__CUDALINT_ALGORITHM(merge, __nth<4, Rest...>)
__CUDALINT_ALGORITHM(transform, __output<Rest...>)
__CUDALINT_ALGORITHM(copy_if, __output<Rest...>)
__CUDALINT_ALGORITHM(remove_copy_if, __output<Rest...>)
__CUDALINT_ALGORITHM(unique_by_key, pair<I, __nth<2, Rest...>>)
__CUDALINT_ALGORITHM(reduce_by_key, pair<__nth<3, Rest...>, __nth<4, Rest...>>)
__CUDALINT_ALGORITHM(lower_bound, __nth<(sizeof...(Rest) > 3 ? 4 : 1), Rest...>)
__CUDALINT_ALGORITHM(upper_bound, __nth<(sizeof...(Rest) > 3 ? 4 : 1), Rest...>)

} // namespace thrust

#endif
