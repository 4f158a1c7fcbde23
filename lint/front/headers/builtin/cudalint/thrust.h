// Thrust's vectors and pointers, and its commonest algorithms. Each method is declared in a class
// of the name that Thrust gives it.
#ifndef __CUDALINT_THRUST_H
#define __CUDALINT_THRUST_H

#include <cuda_runtime.h>
#include <functional>
#include <initializer_list>
#include <iterator>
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

struct __policy {
    __policy on(cudaStream_t) const;
};
static constexpr __policy host{}, device{}, seq{};
namespace cuda {
static constexpr __policy par{};
}

// Each takes an optional policy, a range, and whatever else.
#define __CUDALINT_ALGORITHM(Result, name)                                                         \
    template <class I, class... Rest> Result name(I, I, Rest...);                                  \
    template <class I, class... Rest> Result name(const __policy &, I, I, Rest...);
#define __CUDALINT_PRODUCER(name)                                                                  \
    template <class I, class To, class... Rest> To name(I, I, To, Rest...);                        \
    template <class I, class To, class... Rest> To name(const __policy &, I, I, To, Rest...);
__CUDALINT_ALGORITHM(void, fill)
__CUDALINT_ALGORITHM(void, sequence)
__CUDALINT_ALGORITHM(void, generate)
__CUDALINT_ALGORITHM(void, sort)
__CUDALINT_ALGORITHM(void, sort_by_key)
__CUDALINT_ALGORITHM(void, stable_sort)
__CUDALINT_ALGORITHM(I, for_each)
__CUDALINT_ALGORITHM(I, min_element)
__CUDALINT_ALGORITHM(I, max_element)
__CUDALINT_ALGORITHM(ptrdiff_t, count)
__CUDALINT_ALGORITHM(ptrdiff_t, count_if)
__CUDALINT_ALGORITHM(typename std::iterator_traits<I>::value_type, reduce)
__CUDALINT_PRODUCER(copy)
__CUDALINT_PRODUCER(copy_if)
__CUDALINT_PRODUCER(transform)
__CUDALINT_PRODUCER(inclusive_scan)
__CUDALINT_PRODUCER(exclusive_scan)

} // namespace thrust

#endif
