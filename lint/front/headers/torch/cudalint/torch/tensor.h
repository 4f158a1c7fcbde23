// The tensor, and the functions that make and combine tensors.
#pragma once

#include <cudalint/torch/accessors.h>
#include <cudalint/torch/operations.h>
#include <cudalint/torch/options.h>

namespace at {
class Tensor;
using TensorBase = Tensor;
using TensorList = ArrayRef<Tensor>;

// Takes whatever an operation with no model is given.
struct Argument {
    Argument() = default;
    template <class T> Argument(const T &);
    Argument(std::initializer_list<Argument>);
};

class Tensor {
  public:
    Tensor();
    Tensor(const Tensor &);
    Tensor(Tensor &&);
    ~Tensor();
    Tensor &operator=(const Tensor &) &, &operator=(Tensor &&) &;
    Tensor &operator=(const Tensor &) &&, &operator=(Tensor &&) &&, &operator=(const Scalar &) &&;
    void reset();

    int64_t dim() const, ndimension() const, numel() const, size(int64_t) const,
        stride(int64_t) const, storage_offset() const, element_size() const, sym_numel() const,
        sym_size(int64_t) const, sym_stride(int64_t) const, _nnz() const, _version() const;
    size_t nbytes() const, itemsize() const, use_count() const;
    IntArrayRef sizes() const, strides() const, sym_sizes() const, sym_strides() const;
    bool is_contiguous(MemoryFormat = MemoryFormat::Contiguous) const,
        is_non_overlapping_and_dense() const;
    MemoryFormat suggest_memory_format(bool = false) const;

    __CUDALINT_TORCH_DEVICE_TESTS
    bool defined() const, is_pinned() const, is_sparse() const, is_quantized() const,
        is_floating_point() const, is_complex() const, is_signed() const, is_leaf() const,
        has_storage() const, requires_grad() const, is_same(const Tensor &) const,
        is_same_size(const Tensor &) const, is_alias_of(const Tensor &) const,
        equal(const Tensor &) const, allclose(const Tensor &, __CUDALINT_TORCH_ANY) const;
    ScalarType scalar_type() const;
    caffe2::TypeMeta dtype() const;
    DeprecatedTypeProperties type() const;
    Device device() const;
    DeviceIndex get_device() const;
    Layout layout() const;
    TensorOptions options() const;
    const Storage &storage() const;
    std::string toString() const;

    void *data_ptr() const, *mutable_data_ptr() const;
    const void *const_data_ptr() const;
    template <class T> T *data_ptr() const;
    template <class T> T *mutable_data_ptr() const;
    template <class T> const T *const_data_ptr() const;
    template <class T> T *data() const;
    template <class T> T item() const;
    Scalar item() const;
    template <class T, size_t N> TensorAccessor<T, N> accessor() const;
    template <class T, size_t N, template <class> class Traits = DefaultPtrTraits>
    PackedTensorAccessor32<T, N, Traits> packed_accessor32() const;
    template <class T, size_t N, template <class> class Traits = DefaultPtrTraits>
    PackedTensorAccessor64<T, N, Traits> packed_accessor64() const;
    template <class T, size_t N, template <class> class Traits = DefaultPtrTraits, class Index = int64_t>
    PackedTensorAccessor<T, N, Traits, Index> packed_accessor() const;
    template <class T, size_t N, template <class> class Traits = DefaultPtrTraits, class Index = int64_t>
    PackedTensorAccessor<T, N, Traits, Index> generic_packed_accessor() const;

    Tensor contiguous(MemoryFormat = MemoryFormat::Contiguous) const,
        clone(optional<MemoryFormat> = {}) const, detach() const, data() const, cpu() const,
        cuda() const, pin_memory() const, toType(ScalarType) const, type_as(const Tensor &) const,
        to(TensorOptions = {}, bool non_blocking = false, bool copy = false, optional<MemoryFormat> = {}) const,
        to(Device, ScalarType, bool non_blocking = false, bool copy = false, optional<MemoryFormat> = {}) const,
        to(const Tensor &, bool non_blocking = false, bool copy = false) const;
    MaybeOwned<Tensor> expect_contiguous() const;
    Tensor view(IntArrayRef) const, view(ScalarType) const, view_as(const Tensor &) const,
        reshape(IntArrayRef) const, reshape_as(const Tensor &) const,
        flatten(int64_t first = 0, int64_t last = -1) const, squeeze() const, squeeze(int64_t) const,
        squeeze(IntArrayRef) const, unsqueeze(int64_t) const, t() const,
        transpose(int64_t, int64_t) const, permute(IntArrayRef) const,
        expand(IntArrayRef, bool = false) const, expand_as(const Tensor &) const,
        select(int64_t dim, int64_t index) const, narrow(int64_t dim, int64_t first, int64_t count) const,
        slice(int64_t dim = 0, optional<int64_t> first = {}, optional<int64_t> end = {}, int64_t step = 1) const,
        operator[](int64_t) const, operator[](const Tensor &) const;
    Tensor new_empty(IntArrayRef, TensorOptions = {}) const, new_zeros(IntArrayRef, TensorOptions = {}) const,
        new_ones(IntArrayRef, TensorOptions = {}) const,
        new_full(IntArrayRef, const Scalar &, TensorOptions = {}) const;

    Tensor &zero_() const, &fill_(Argument) const, &copy_(const Tensor &, bool non_blocking = false) const,
        &resize_(IntArrayRef, optional<MemoryFormat> = {}) const, &resize_as_(const Tensor &) const,
        &set_(__CUDALINT_TORCH_ANY) const, &t_() const, &transpose_(int64_t, int64_t) const,
        &squeeze_(Argument = {}) const, &unsqueeze_(int64_t) const, &detach_() const,
        &set_requires_grad(bool) const, &requires_grad_(bool = true) const, &grad() const,
        &mutable_grad() const;
    Tensor &operator+=(Argument), &operator-=(Argument), &operator*=(Argument), &operator/=(Argument),
        &operator&=(Argument), &operator|=(Argument), &operator^=(Argument);
    Tensor operator-() const, operator~() const;
    void backward(__CUDALINT_TORCH_ANY) const, record_stream(Stream) const, print() const;
    Tensor max() const, min() const, median() const, max(const Tensor &) const, min(const Tensor &) const,
        std(__CUDALINT_TORCH_ANY) const;
    std::tuple<Tensor, Tensor> max(int64_t, bool = false) const, min(int64_t, bool = false) const,
        median(int64_t, bool = false) const;

#define __CUDALINT_TORCH_METHOD(name) Tensor name(__CUDALINT_TORCH_ANY) const;
#define __CUDALINT_TORCH_IN_PLACE(name) Tensor &name##_(__CUDALINT_TORCH_ANY) const;
#define __CUDALINT_TORCH_PAIR_METHOD(name) std::tuple<Tensor, Tensor> name(__CUDALINT_TORCH_ANY) const;
#define __CUDALINT_TORCH_LIST_METHOD(name) std::vector<Tensor> name(__CUDALINT_TORCH_ANY) const;
    __CUDALINT_TORCH_UPDATING(__CUDALINT_TORCH_METHOD)
    __CUDALINT_TORCH_UPDATING(__CUDALINT_TORCH_IN_PLACE)
    __CUDALINT_TORCH_PLAIN(__CUDALINT_TORCH_METHOD)
    __CUDALINT_TORCH_PAIRED(__CUDALINT_TORCH_PAIR_METHOD)
    __CUDALINT_TORCH_SPLITTING(__CUDALINT_TORCH_LIST_METHOD)
  private:
    void *handle;
};

#define __CUDALINT_TORCH_FUNCTION(name) Tensor name(const Tensor &, __CUDALINT_TORCH_ANY);
#define __CUDALINT_TORCH_OUT(name) Tensor &name##_out(const Tensor &, __CUDALINT_TORCH_ANY);
#define __CUDALINT_TORCH_PAIR(name) std::tuple<Tensor, Tensor> name(const Tensor &, __CUDALINT_TORCH_ANY);
#define __CUDALINT_TORCH_LIST(name) std::vector<Tensor> name(const Tensor &, __CUDALINT_TORCH_ANY);
__CUDALINT_TORCH_UPDATING(__CUDALINT_TORCH_FUNCTION)
__CUDALINT_TORCH_UPDATING(__CUDALINT_TORCH_OUT)
__CUDALINT_TORCH_PLAIN(__CUDALINT_TORCH_FUNCTION)
__CUDALINT_TORCH_PAIRED(__CUDALINT_TORCH_PAIR)
__CUDALINT_TORCH_SPLITTING(__CUDALINT_TORCH_LIST)
std::tuple<Tensor, Tensor, Tensor> unique_dim(const Tensor &, __CUDALINT_TORCH_ANY),
    unique_consecutive(const Tensor &, __CUDALINT_TORCH_ANY), _unique2(const Tensor &, __CUDALINT_TORCH_ANY);
Tensor max(const Tensor &), min(const Tensor &), max(const Tensor &, const Tensor &),
    min(const Tensor &, const Tensor &), pow(const Scalar &, const Tensor &);
std::tuple<Tensor, Tensor> max(const Tensor &, int64_t, bool = false), min(const Tensor &, int64_t, bool = false);
Tensor cat(TensorList, int64_t = 0), concat(TensorList, int64_t = 0), stack(TensorList, int64_t = 0),
    hstack(TensorList), vstack(TensorList), einsum(string_view, TensorList);
std::vector<Tensor> meshgrid(TensorList, Argument = {}), broadcast_tensors(TensorList);
bool equal(const Tensor &, const Tensor &), allclose(const Tensor &, __CUDALINT_TORCH_ANY),
    is_floating_point(const Tensor &);
int64_t numel(const Tensor &), size(const Tensor &, int64_t), stride(const Tensor &, int64_t);
Tensor clone(const Tensor &, optional<MemoryFormat> = {}), detach(const Tensor &),
    reshape(const Tensor &, IntArrayRef), flatten(const Tensor &, int64_t = 0, int64_t = -1),
    squeeze(const Tensor &), squeeze(const Tensor &, int64_t), unsqueeze(const Tensor &, int64_t),
    t(const Tensor &), transpose(const Tensor &, int64_t, int64_t), permute(const Tensor &, IntArrayRef),
    select(const Tensor &, int64_t, int64_t), narrow(const Tensor &, int64_t, int64_t, int64_t),
    slice(const Tensor &, int64_t = 0, optional<int64_t> = {}, optional<int64_t> = {}, int64_t = 1);
Tensor &zero_(Tensor &), &fill_(Tensor &, Argument);

#define __CUDALINT_TORCH_OPERATOR(op)                                                              \
    Tensor operator op(const Tensor &, const Tensor &), operator op(const Tensor &, const Scalar &),\
        operator op(const Scalar &, const Tensor &);
__CUDALINT_TORCH_OPERATOR(+) __CUDALINT_TORCH_OPERATOR(-) __CUDALINT_TORCH_OPERATOR(*)
__CUDALINT_TORCH_OPERATOR(/) __CUDALINT_TORCH_OPERATOR(%) __CUDALINT_TORCH_OPERATOR(&)
__CUDALINT_TORCH_OPERATOR(|) __CUDALINT_TORCH_OPERATOR(^) __CUDALINT_TORCH_OPERATOR(==)
__CUDALINT_TORCH_OPERATOR(!=) __CUDALINT_TORCH_OPERATOR(<) __CUDALINT_TORCH_OPERATOR(<=)
__CUDALINT_TORCH_OPERATOR(>) __CUDALINT_TORCH_OPERATOR(>=)
std::ostream &operator<<(std::ostream &, const Tensor &);

#define __CUDALINT_TORCH_FACTORY(name)                                                             \
    Tensor name(IntArrayRef, TensorOptions = {}, optional<MemoryFormat> = {}),                     \
        name##_like(const Tensor &, TensorOptions = {}, optional<MemoryFormat> = {});
__CUDALINT_TORCH_FACTORY(empty) __CUDALINT_TORCH_FACTORY(zeros) __CUDALINT_TORCH_FACTORY(ones)
__CUDALINT_TORCH_FACTORY(rand) __CUDALINT_TORCH_FACTORY(randn)
Tensor full(IntArrayRef, const Scalar &, TensorOptions = {}),
    full_like(const Tensor &, const Scalar &, TensorOptions = {}, optional<MemoryFormat> = {}),
    randint(int64_t, IntArrayRef, TensorOptions = {}), randint(int64_t, int64_t, IntArrayRef, TensorOptions = {}),
    empty_strided(IntArrayRef, IntArrayRef, TensorOptions = {}), empty_symint(IntArrayRef, TensorOptions = {}),
    arange(const Scalar &, TensorOptions = {}), arange(const Scalar &, const Scalar &, TensorOptions = {}),
    arange(const Scalar &, const Scalar &, const Scalar &, TensorOptions = {}),
    linspace(const Scalar &, const Scalar &, int64_t, TensorOptions = {}),
    eye(int64_t, TensorOptions = {}), eye(int64_t, int64_t, TensorOptions = {}),
    randperm(int64_t, TensorOptions = {}), scalar_tensor(const Scalar &, TensorOptions = {}),
    tensor(Argument, TensorOptions = {}), sparse_coo_tensor(__CUDALINT_TORCH_ANY),
    from_blob(void *, IntArrayRef, TensorOptions = {}),
    from_blob(void *, IntArrayRef, IntArrayRef strides, TensorOptions = {});
template <class Deleter, class = decltype(std::declval<Deleter>()(nullptr))>
Tensor from_blob(void *, IntArrayRef, Deleter, TensorOptions = {});
template <class Deleter, class = decltype(std::declval<Deleter>()(nullptr))>
Tensor from_blob(void *, IntArrayRef, IntArrayRef strides, Deleter, TensorOptions = {});

optional<Device> device_of(const Tensor &), device_of(const optional<Tensor> &);
MaybeOwned<Tensor> borrow_from_optional_tensor(const optional<Tensor> &);
std::vector<int64_t> infer_size(IntArrayRef, IntArrayRef);

namespace indexing {
constexpr nullopt_t None = nullopt;
constexpr struct EllipsisIndexType {} Ellipsis;
struct Slice { Slice(optional<int64_t> = {}, optional<int64_t> = {}, optional<int64_t> = {}); };
using TensorIndex = Argument;
} // namespace indexing

using CheckedFrom = const char *;
struct TensorArg {
    TensorArg(const Tensor &, const char *name, int position);
    const Tensor &operator*() const, *operator->() const;
  private:
    const Tensor *tensor;
};
void checkAllSameGPU(CheckedFrom, ArrayRef<TensorArg>), checkAllSameType(CheckedFrom, ArrayRef<TensorArg>),
    checkAllContiguous(CheckedFrom, ArrayRef<TensorArg>), checkAllDefined(CheckedFrom, ArrayRef<TensorArg>),
    checkAllSameSize(CheckedFrom, ArrayRef<TensorArg>), checkContiguous(CheckedFrom, const TensorArg &),
    checkSameGPU(CheckedFrom, const TensorArg &, const TensorArg &),
    checkSameType(CheckedFrom, const TensorArg &, const TensorArg &),
    checkSameSize(CheckedFrom, const TensorArg &, const TensorArg &),
    checkScalarType(CheckedFrom, const TensorArg &, ScalarType), checkDim(CheckedFrom, const TensorArg &, int64_t),
    checkSize(CheckedFrom, const TensorArg &, IntArrayRef), checkSize(CheckedFrom, const TensorArg &, int64_t, int64_t),
    checkDeviceType(CheckedFrom, TensorList, DeviceType);

template <class Body> void parallel_for(int64_t begin, int64_t end, int64_t grain, const Body &);
int get_num_threads(), get_thread_num();
void manual_seed(uint64_t);
namespace internal { constexpr int64_t GRAIN_SIZE = 32768; }
struct Context {
    bool deterministicAlgorithms() const, allowTF32CuBLAS() const, hasCUDA() const;
    void alertNotDeterministic(string_view), lazyInitCUDA();
};
Context &globalContext();
struct AutoDispatchBelowADInplaceOrView {};
struct AutoDispatchBelowAutograd {};
struct AutoNonVariableTypeMode { AutoNonVariableTypeMode(bool = true); };
namespace native {}
} // namespace at
