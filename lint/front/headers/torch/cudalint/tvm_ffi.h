// What the headers of tvm/ffi/ stand for. Tensors, shapes, streams and guards have PyTorch's models,
// and the containers are the standard library's.
#pragma once
#pragma clang system_header

#include <cudalint/dlpack.h>

#include <algorithm>
#include <array>
#include <assert.h>
#include <cstring>
#include <functional>
#include <iostream>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <sstream>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include <cuda_runtime.h>

using TVMFFIStreamHandle = void *;
using TVMFFIObjectHandle = void *;
extern "C" TVMFFIStreamHandle TVMFFIEnvGetStream(int32_t device_type, int32_t device);
extern "C" int TVMFFIEnvTensorAlloc(DLTensor *, TVMFFIObjectHandle *);
std::ostream &operator<<(std::ostream &, DLDataType);

namespace tvm::ffi {
bool operator==(const DLDataType &, const DLDataType &), operator!=(const DLDataType &, const DLDataType &);
using String = std::string;
template <class T> using Optional = std::optional<T>;
template <class T> using Array = std::vector<T>;
template <class K, class V> using Map = std::map<K, V>;

template <class T> class ArrayRef {
  public:
    using index_type = T;
    ArrayRef();
    ArrayRef(const T *first, size_t count);
    template <class Iterator> ArrayRef(Iterator first, Iterator last);
    ArrayRef(const std::initializer_list<T> &);
    ArrayRef(const std::vector<T> &);
    const T *begin() const, *end() const, *data() const;
    const T &operator[](size_t) const, &at(size_t) const, &front() const, &back() const;
    size_t size() const;
    bool empty() const;
    T Product() const;
  private:
    const T *first;
    size_t count;
};
using ShapeView = ArrayRef<int64_t>;
using Shape = ArrayRef<int64_t>;

#define __CUDALINT_TVM_TENSOR(Name)                                                                \
    Name(const Name &);                                                                            \
    ~Name();                                                                                       \
    Name &operator=(const Name &);                                                                 \
    void *data_ptr() const;                                                                        \
    DLDevice device() const;                                                                       \
    DLDataType dtype() const;                                                                      \
    int32_t ndim() const, dim() const;                                                             \
    int64_t numel() const, size(int64_t) const, stride(int64_t) const;                             \
    uint64_t byte_offset() const;                                                                  \
    ShapeView shape() const, sizes() const, strides() const;                                       \
    bool IsContiguous() const, is_contiguous() const;                                              \
  private:                                                                                         \
    void *handle;
struct Tensor {
    Tensor();
    static Tensor FromEnvAlloc(int (*)(DLTensor *, TVMFFIObjectHandle *), ShapeView, DLDataType, DLDevice);
    bool defined() const;
    __CUDALINT_TVM_TENSOR(Tensor)
};
struct TensorView {
    TensorView(const Tensor &);
    TensorView(const DLTensor *);
    __CUDALINT_TVM_TENSOR(TensorView)
};
size_t GetDataSize(size_t count, DLDataType), GetDataSize(const TensorView &);
String DLDataTypeToString(DLDataType);

class CUDADeviceGuard {
  public:
    explicit CUDADeviceGuard(int);
    ~CUDADeviceGuard();
  private:
    void *former[2];
};

template <class... T> struct Tuple {
    Tuple();
    Tuple(const T &...);
    template <size_t I> std::tuple_element_t<I, std::tuple<T...>> get() const;
};
template <class... T> struct Variant {
    template <class U> Variant(U);
    template <class U> Optional<U> as() const;
    template <class U> U get() const;
};
struct Function {
    Function();
    Function(std::nullptr_t);
    template <class F> static Function FromTyped(F);
};
struct ModuleObj {
    virtual ~ModuleObj();
    virtual const char *kind() const = 0;
    virtual Optional<Function> GetFunction(const String &) = 0;
};
template <class T> using ObjectPtr = std::shared_ptr<T>;
template <class T, class... A> ObjectPtr<T> make_object(A &&...);
struct Module {
    template <class T> Module(ObjectPtr<T>);
};

namespace detail {
struct Message {
    template <class T> Message &operator<<(const T &);
    Message &operator<<(std::ostream &(std::ostream &));
};
[[noreturn]] Message &fail();
} // namespace detail
} // namespace tvm::ffi
using tvm::ffi::operator==, tvm::ffi::operator!=;
namespace tvm {
using ffi::Array, ffi::Map, ffi::Optional, ffi::String;
}

// A string may follow any of these directly.
#define TVM_FFI_THROW(kind) ::tvm::ffi::detail::fail() << ""
#define TVM_FFI_LOG_AND_THROW TVM_FFI_THROW
#define TVM_FFI_CHECK(test, kind) if (!(test)) TVM_FFI_THROW(kind)
#define TVM_FFI_ICHECK(...) if (!(__VA_ARGS__)) TVM_FFI_THROW()
#define TVM_FFI_DCHECK(test) if (assert(test), false) TVM_FFI_THROW()
#define TVM_FFI_CHECK_EQ(a, b, kind) TVM_FFI_CHECK((a) == (b), kind)
#define TVM_FFI_ICHECK_EQ(a, b) TVM_FFI_ICHECK((a) == (b))
#define TVM_FFI_DCHECK_EQ(a, b) TVM_FFI_DCHECK((a) == (b))
#define TVM_FFI_CHECK_NE(a, b, kind) TVM_FFI_CHECK((a) != (b), kind)
#define TVM_FFI_ICHECK_NE(a, b) TVM_FFI_ICHECK((a) != (b))
#define TVM_FFI_DCHECK_NE(a, b) TVM_FFI_DCHECK((a) != (b))
#define TVM_FFI_CHECK_LT(a, b, kind) TVM_FFI_CHECK((a) < (b), kind)
#define TVM_FFI_ICHECK_LT(a, b) TVM_FFI_ICHECK((a) < (b))
#define TVM_FFI_DCHECK_LT(a, b) TVM_FFI_DCHECK((a) < (b))
#define TVM_FFI_CHECK_LE(a, b, kind) TVM_FFI_CHECK((a) <= (b), kind)
#define TVM_FFI_ICHECK_LE(a, b) TVM_FFI_ICHECK((a) <= (b))
#define TVM_FFI_DCHECK_LE(a, b) TVM_FFI_DCHECK((a) <= (b))
#define TVM_FFI_CHECK_GT(a, b, kind) TVM_FFI_CHECK((a) > (b), kind)
#define TVM_FFI_ICHECK_GT(a, b) TVM_FFI_ICHECK((a) > (b))
#define TVM_FFI_DCHECK_GT(a, b) TVM_FFI_DCHECK((a) > (b))
#define TVM_FFI_CHECK_GE(a, b, kind) TVM_FFI_CHECK((a) >= (b), kind)
#define TVM_FFI_ICHECK_GE(a, b) TVM_FFI_ICHECK((a) >= (b))
#define TVM_FFI_DCHECK_GE(a, b) TVM_FFI_DCHECK((a) >= (b))
#define TVM_FFI_CHECK_CUDA_ERROR(call) do { TVM_FFI_ICHECK((call) == cudaSuccess); } while (0)
#define TVM_FFI_UNREACHABLE() __builtin_unreachable()
#define TVM_FFI_INLINE inline
#define TVM_FFI_DLL_EXPORT
// Python is then the function's only caller.
#define TVM_FFI_DLL_EXPORT_TYPED_FUNC(name, ...) static_assert(true);
