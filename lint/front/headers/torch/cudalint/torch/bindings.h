// Autograd, and the ways to register an operator.
#pragma once

#include <cudalint/torch/streams.h>
#include <cudalint/torch/tensor.h>

namespace c10 {
struct IValue {
    IValue();
    template <class T> IValue(const T &);
    template <class T> T to() const;
    template <class T> optional<T> toOptional() const;
    template <class T> intrusive_ptr<T> toCustomClass() const;
    at::Tensor toTensor() const;
    int64_t toInt() const, toSymInt() const;
    double toDouble() const;
    bool toBool() const, isNone() const, isInt() const, isDouble() const, isBool() const,
        isTensor() const, isList() const, isString() const;
    Scalar toScalar() const;
    ScalarType toScalarType() const;
    Device toDevice() const;
    const std::string &toStringRef() const;
    List<int64_t> toIntList() const;
    List<double> toDoubleList() const;
    List<at::Tensor> toTensorList() const;
    List<IValue> toList() const;
    std::vector<int64_t> toIntVector() const;
    std::vector<double> toDoubleVector() const;
    std::vector<at::Tensor> toTensorVector() const;
  private:
    void *payload;
};
enum class DispatchKey { CPU, CUDA, Meta, Autograd, AutogradCPU, AutogradCUDA, Autocast, AutocastCPU,
                         AutocastCUDA, BackendSelect, CompositeExplicitAutograd,
                         CompositeImplicitAutograd, PrivateUse1 };
namespace impl { struct ExcludeDispatchKeyGuard { ExcludeDispatchKeyGuard(DispatchKey); }; }
template <class Signature> struct TypedOperatorHandle;
template <class Result, class... A> struct TypedOperatorHandle<Result(A...)> { Result call(A...) const; };
struct OperatorHandle { template <class Signature> TypedOperatorHandle<Signature> typed() const; };
struct Dispatcher {
    static Dispatcher &singleton();
    OperatorHandle findSchemaOrThrow(const char *, const char *);
};
struct RegisterOperators {
    template <class... A> RegisterOperators(A &&...);
    template <class... A> RegisterOperators &&op(A &&...);
};
} // namespace c10

namespace at {
enum class Tag { pt2_compliant_tag, needs_fixed_stride_order, needs_exact_strides, flexible_layout,
                 nondeterministic_seeded, cudagraph_unsafe };
namespace autocast { Tensor cached_cast(ScalarType, const Tensor &, DeviceType = kCUDA); }
} // namespace at

namespace torch {
using namespace at;
using Dtype = ScalarType;
constexpr Dtype kUInt8 = kByte, kInt8 = kChar, kInt16 = kShort, kInt32 = kInt, kInt64 = kLong,
                kFloat16 = kHalf, kFloat32 = kFloat, kFloat64 = kDouble, kU8 = kByte, kI8 = kChar,
                kI16 = kShort, kI32 = kInt, kI64 = kLong, kF16 = kHalf, kF32 = kFloat, kF64 = kDouble;
namespace cuda {
using namespace at::cuda; // which `torch::cuda` means where only <torch/types.h> is included
bool is_available();
size_t device_count();
void synchronize(int64_t device = -1);
}
namespace indexing { using namespace at::indexing; }
template <class... A> void save(const A &...);
template <class... A> void load(A &&...);

namespace autograd {
using Variable = Tensor;
using variable_list = std::vector<Tensor>;
using tensor_list = variable_list;
using at::AutoGradMode;
using at::GradMode;
struct AutogradContext {
    struct { IValue &operator[](const std::string &), &at(const std::string &); size_t count(const std::string &) const; } saved_data;
    void save_for_backward(variable_list), mark_dirty(const variable_list &),
        mark_non_differentiable(const variable_list &), set_materialize_grads(bool);
    variable_list get_saved_variables() const;
    bool needs_input_grad(size_t) const;
};
template <class T> struct Function {
    template <class Own = T, class... A>
    static auto apply(A &&...a) -> decltype(Own::forward(nullptr, std::forward<A>(a)...));
};
Tensor make_variable(Tensor, bool = false);
} // namespace autograd

struct CustomClassHolder : intrusive_ptr_target {};
struct arg { arg(std::string); template <class T> arg &operator=(const T &); };
template <class... A> int init(Argument = {});
#define __CUDALINT_TORCH_BINDER(Self, name) Self &name(__CUDALINT_TORCH_ANY);
template <class T> struct class_ {
    class_(__CUDALINT_TORCH_ANY);
    __CUDALINT_TORCH_BINDER(class_, def) __CUDALINT_TORCH_BINDER(class_, def_static)
    __CUDALINT_TORCH_BINDER(class_, def_property) __CUDALINT_TORCH_BINDER(class_, def_readonly)
    __CUDALINT_TORCH_BINDER(class_, def_readwrite) __CUDALINT_TORCH_BINDER(class_, def_pickle)
};
struct CppFunction { static CppFunction makeFallthrough(); };
CppFunction dispatch(Argument, Argument);
int schema(const char *);
struct Library {
    __CUDALINT_TORCH_BINDER(Library, def) __CUDALINT_TORCH_BINDER(Library, impl)
    __CUDALINT_TORCH_BINDER(Library, fallback) __CUDALINT_TORCH_BINDER(Library, set_python_module)
    __CUDALINT_TORCH_BINDER(Library, impl_abstract_pystub)
    template <class T> torch::class_<T> class_(const std::string &);
};
namespace jit { using c10::IValue; using c10::RegisterOperators; using torch::CustomClassHolder; }
} // namespace torch

#define TORCH_LIBRARY(space, library)                                                              \
    static void C10_ANONYMOUS_VARIABLE(TORCH_LIBRARY_)(::torch::Library & library)
#define TORCH_LIBRARY_FRAGMENT TORCH_LIBRARY
#define TORCH_LIBRARY_IMPL(space, key, library) TORCH_LIBRARY(space, library)
#define TORCH_FN(...) (__VA_ARGS__)
#define TORCH_SELECTIVE_NAME(name) name
#define TORCH_SELECTIVE_SCHEMA(schema) schema
#define C10_LOG_API_USAGE_ONCE(event)
