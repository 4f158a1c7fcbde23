// The tensor of PyTorch's stable ABI, and the types that need only headers.
#pragma once
#pragma clang system_header

#include <cudalint/torch/core.h>

typedef struct AtenTensorOpaque *AtenTensorHandle;
using AOTITorchError = int32_t;
using StableIValue = uint64_t;
#define AOTI_TORCH_SUCCESS 0
extern "C" AOTITorchError aoti_torch_get_current_cuda_stream(int32_t device, void **stream);
extern "C" AOTITorchError torch_get_current_cuda_blas_handle(void **handle);

namespace torch::headeronly {
using namespace at;
using c10::CppTypeToScalarType;
template <class T> using HeaderOnlyArrayRef = ArrayRef<T>;
using IntHeaderOnlyArrayRef = IntArrayRef;
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits, class Index = int64_t>
using HeaderOnlyTensorAccessor = TensorAccessor<T, N, Traits, Index>;
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits, class Index = int64_t>
using HeaderOnlyGenericPackedTensorAccessor = GenericPackedTensorAccessor<T, N, Traits, Index>;
} // namespace torch::headeronly

namespace torch::stable {
using c10::Device;
using c10::DeviceType;
using c10::Layout;
using c10::ScalarType;
using DeviceIndex = int32_t;

class Tensor {
  public:
    Tensor();
    explicit Tensor(AtenTensorHandle);
    Tensor(const Tensor &);
    Tensor(Tensor &&);
    ~Tensor();
    Tensor &operator=(const Tensor &), &operator=(Tensor &&);
    AtenTensorHandle get() const;
    int64_t dim() const, numel() const, size(int64_t) const, stride(int64_t) const, storage_offset() const;
    size_t element_size() const;
    IntArrayRef sizes() const, strides() const;
    bool is_contiguous() const, is_cuda() const, is_cpu() const, defined() const;
    ScalarType scalar_type() const;
    Device device() const;
    Layout layout() const;
    int8_t get_device() const;
    DeviceIndex get_device_index() const;
    void *data_ptr() const, *mutable_data_ptr() const;
    const void *const_data_ptr() const;
    template <class T> T *mutable_data_ptr() const;
    template <class T> const T *const_data_ptr() const;
  private:
    void *handle[2];
};

#define __CUDALINT_STABLE_OPTIONS                                                                  \
    optional<ScalarType> = {}, optional<Layout> = {}, optional<Device> = {},                       \
        optional<bool> pinned = {}, optional<MemoryFormat> = {}
Tensor empty(IntArrayRef, __CUDALINT_STABLE_OPTIONS), full(IntArrayRef, double, __CUDALINT_STABLE_OPTIONS),
    new_empty(const Tensor &, IntArrayRef, __CUDALINT_STABLE_OPTIONS),
    new_zeros(const Tensor &, IntArrayRef, __CUDALINT_STABLE_OPTIONS), empty_like(const Tensor &),
    to(const Tensor &, __CUDALINT_STABLE_OPTIONS), to(const Tensor &, Device, bool = false, bool = false),
    contiguous(const Tensor &, MemoryFormat = MemoryFormat::Contiguous), clone(const Tensor &),
    view(const Tensor &, IntArrayRef), reshape(const Tensor &, IntArrayRef),
    flatten(const Tensor &, int64_t = 0, int64_t = -1), squeeze(const Tensor &, int64_t),
    unsqueeze(const Tensor &, int64_t), transpose(const Tensor &, int64_t, int64_t),
    permute(const Tensor &, IntArrayRef), select(const Tensor &, int64_t, int64_t),
    narrow(const Tensor &, int64_t, int64_t, int64_t), from_blob(void *, __CUDALINT_TORCH_ANY);
#define __CUDALINT_STABLE_FUNCTION(name) Tensor name(const Tensor &, __CUDALINT_TORCH_ANY);
__CUDALINT_TORCH_UPDATING(__CUDALINT_STABLE_FUNCTION)
__CUDALINT_TORCH_PLAIN(__CUDALINT_STABLE_FUNCTION)
__CUDALINT_STABLE_FUNCTION(fill_) __CUDALINT_STABLE_FUNCTION(zero_) __CUDALINT_STABLE_FUNCTION(copy_)
__CUDALINT_STABLE_FUNCTION(subtract) __CUDALINT_STABLE_FUNCTION(sum_out)
using at::get_num_threads;
using at::parallel_for;

namespace accelerator {
using DeviceIndex = int32_t;
__CUDALINT_TORCH_GUARD(DeviceGuard, explicit DeviceGuard(DeviceIndex);)
DeviceIndex getCurrentDeviceIndex();
Stream getCurrentStream(DeviceIndex);
} // namespace accelerator
namespace detail {
template <class T> T to(StableIValue);
template <class T> StableIValue from(T);
}
} // namespace torch::stable

#define STABLE_TORCH_LIBRARY TORCH_LIBRARY
#define STABLE_TORCH_LIBRARY_FRAGMENT TORCH_LIBRARY
#define STABLE_TORCH_LIBRARY_IMPL TORCH_LIBRARY_IMPL
#define TORCH_BOX(...) (__VA_ARGS__)
#define STD_TORCH_CHECK_NOT_IMPLEMENTED TORCH_CHECK
using torch::stable::detail::from;
using torch::stable::detail::to;
