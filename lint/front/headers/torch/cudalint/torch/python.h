// What bindings use of pybind11.
#pragma once
#pragma clang system_header

#include <cudalint/torch/core.h>

typedef struct _object PyObject;
typedef long Py_ssize_t;

#ifndef PYBIND11_VERSION_MAJOR
namespace pybind11 {
#define __CUDALINT_PYTHON_BINDERS(Self)                                                            \
    template <class... A> Self(A &&...);                                                           \
    template <class... A> Self &def(A &&...);                                                      \
    template <class... A> Self &def_static(A &&...);                                               \
    template <class... A> Self &def_readonly(A &&...);                                             \
    template <class... A> Self &def_readwrite(A &&...);                                            \
    template <class... A> Self &def_property(A &&...);                                             \
    template <class... A> Self &def_property_readonly(A &&...);                                    \
    template <class... A> Self &value(A &&...);                                                    \
    Self &export_values();
struct object {
    __CUDALINT_PYTHON_BINDERS(object)
    template <class T> object &operator=(const T &);
    template <class T> T cast() const;
    template <class... A> object operator()(A &&...) const;
    template <class T> object operator[](const T &) const;
    template <class T> void append(const T &);
    template <class T> bool contains(const T &) const;
    object attr(const char *) const, doc() const, def_submodule(const char *, const char * = nullptr),
        *begin() const, *end() const;
    static object import(const char *);
    size_t size() const;
    bool is_none() const;
    PyObject *ptr() const;
};
#define __CUDALINT_PYTHON_TYPE(Name) struct Name : object { using object::object; using object::operator=; };
__CUDALINT_PYTHON_TYPE(handle) __CUDALINT_PYTHON_TYPE(module_) __CUDALINT_PYTHON_TYPE(list)
__CUDALINT_PYTHON_TYPE(dict) __CUDALINT_PYTHON_TYPE(tuple) __CUDALINT_PYTHON_TYPE(str)
__CUDALINT_PYTHON_TYPE(bytes) __CUDALINT_PYTHON_TYPE(bytearray) __CUDALINT_PYTHON_TYPE(none)
__CUDALINT_PYTHON_TYPE(function) __CUDALINT_PYTHON_TYPE(capsule) __CUDALINT_PYTHON_TYPE(args)
__CUDALINT_PYTHON_TYPE(kwargs) __CUDALINT_PYTHON_TYPE(array) __CUDALINT_PYTHON_TYPE(arg)
using module = module_;
template <class T, int = 0> struct array_t : array {
    using array::array;
    const T *data() const;
    T *mutable_data();
    Py_ssize_t shape(Py_ssize_t) const, ndim() const;
};
template <class... T> struct class_ { __CUDALINT_PYTHON_BINDERS(class_) };
template <class T> using enum_ = class_<T>;
template <class... T> int init(at::Argument = {});
template <class... T> struct call_guard {};
template <size_t, size_t> struct keep_alive {};
struct gil_scoped_release {};
struct gil_scoped_acquire {};
struct module_local { module_local(bool = true); };
struct kw_only {};
struct arithmetic {};
enum class return_value_policy { automatic, take_ownership, copy, move, reference, reference_internal };
template <class... T> struct overloads {
    template <class Result> auto operator()(Result (*)(T...)) const -> Result (*)(T...);
    template <class Result, class Owner> int operator()(Result (Owner::*)(T...)) const;
};
template <class... T> constexpr overloads<T...> overload_cast;
template <class T> T cast(const object &);
template <class T> object cast(const T &);
template <class T> bool isinstance(const object &);
template <class... A> tuple make_tuple(A &&...);
template <class... A> void print(A &&...);
int pickle(at::Argument, at::Argument);
size_t len(const object &);
namespace literals { arg operator""_a(const char *, size_t); }
} // namespace pybind11

#define PYBIND11_MODULE(name, module, ...)                                                         \
    static void C10_ANONYMOUS_VARIABLE(PYBIND11_MODULE_)(::pybind11::module_ & module)
#endif

namespace py = pybind11;
namespace torch { template <class F> F wrap_pybind_function(F); }
