// c10's lists, optionals and pointers.
#pragma once

#include <cudalint/torch/macros.h>

#include <array>
#include <cassert>
#include <cfloat>
#include <climits>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <iosfwd>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace c10 {
using std::make_optional;
using std::nullopt;
using std::nullopt_t;
using std::optional;
using std::string_view;
using SymInt = int64_t;

template <class T, unsigned N = 5> using SmallVector = std::vector<T>;
using DimVector = SmallVector<int64_t>;

template <class T> class ArrayRef {
  public:
    using value_type = T;
    using iterator = const T *;
    using const_iterator = const T *;
    ArrayRef();
    ArrayRef(const T &only);
    ArrayRef(const T *first, size_t count);
    ArrayRef(const T *first, const T *last);
    ArrayRef(const std::initializer_list<T> &);
    template <class A> ArrayRef(const std::vector<T, A> &);
    template <size_t N> ArrayRef(const std::array<T, N> &);
    template <size_t N> ArrayRef(const T (&)[N]);
    C10_HOST_DEVICE const T *begin() const, *end() const, *cbegin() const, *cend() const, *data() const;
    std::reverse_iterator<const T *> rbegin() const, rend() const;
    C10_HOST_DEVICE const T &operator[](size_t) const, &at(size_t) const, &front() const, &back() const;
    C10_HOST_DEVICE size_t size() const;
    bool empty() const, equals(ArrayRef) const;
    ArrayRef slice(size_t first) const, slice(size_t first, size_t count) const;
    std::vector<T> vec() const;
    friend bool operator==(ArrayRef, ArrayRef);
    friend bool operator!=(ArrayRef, ArrayRef);
  private:
    const T *first;
    size_t count;
};
using IntArrayRef = ArrayRef<int64_t>;
using IntList = IntArrayRef;
using SymIntArrayRef = IntArrayRef;
template <class T> using OptionalArrayRef = optional<ArrayRef<T>>;
using OptionalIntArrayRef = OptionalArrayRef<int64_t>;
template <class T> std::ostream &operator<<(std::ostream &, ArrayRef<T>);
template <class List> int64_t multiply_integers(const List &);
template <class Iterator> int64_t multiply_integers(Iterator, Iterator);
template <class List> int64_t sum_integers(const List &);
int64_t maybe_wrap_dim(int64_t dim, int64_t rank, bool = true);

template <class I> struct integer_iterator {
    I value;
    I operator*() const;
    integer_iterator &operator++();
    bool operator==(const integer_iterator &) const, operator!=(const integer_iterator &) const;
};
template <class I> struct integer_range {
    integer_iterator<I> first, last;
    integer_iterator<I> begin() const, end() const;
};
template <class I> integer_range<I> irange(I end);
template <class J, class I> integer_range<I> irange(J begin, I end);

template <class T> struct List {
    List();
    List(std::initializer_list<T>);
    explicit List(ArrayRef<T>);
    T get(size_t) const, &operator[](size_t) const, *begin() const, *end() const;
    void push_back(T) const, set(size_t, T) const, reserve(size_t) const;
    template <class... A> void emplace_back(A &&...) const;
    size_t size() const;
    bool empty() const;
    std::vector<T> vec() const;
  private:
    void *items;
};
template <class K, class V> struct Dict {
    Dict();
    V at(const K &) const;
    bool contains(const K &) const;
    void insert(K, V) const, insert_or_assign(K, V) const;
    size_t size() const;
  private:
    void *items;
};

struct intrusive_ptr_target { virtual ~intrusive_ptr_target(); };
template <class T> struct intrusive_ptr {
    intrusive_ptr();
    intrusive_ptr(std::nullptr_t);
    template <class U> intrusive_ptr(const intrusive_ptr<U> &);
    T *get() const, *operator->() const, &operator*() const;
    operator bool() const;
    bool defined() const;
    void reset();
    size_t use_count() const;
    static intrusive_ptr reclaim(T *), reclaim_copy(T *), unsafe_reclaim_from_nonowning(T *);
    friend bool operator==(const intrusive_ptr &, std::nullptr_t);
    friend bool operator!=(const intrusive_ptr &, std::nullptr_t);
  private:
    T *target;
};
template <class T, class... A> intrusive_ptr<T> make_intrusive(A &&...);
template <class To, class From> intrusive_ptr<To> static_intrusive_pointer_cast(intrusive_ptr<From>);
template <class To, class From> intrusive_ptr<To> dynamic_intrusive_pointer_cast(intrusive_ptr<From>);
template <class T> struct MaybeOwned {
    static MaybeOwned borrowed(const T &), owned(T &&);
    const T &operator*() const, *operator->() const;
  private:
    T *held;
};

template <class... A> std::string str(const A &...);
struct Error : std::exception {
    const char *what() const noexcept override, *what_without_backtrace() const noexcept;
    const std::string &msg() const;
};
} // namespace c10
