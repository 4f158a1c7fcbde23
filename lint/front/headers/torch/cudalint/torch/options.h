// Where a tensor lives and what it holds. Each class is as large as PyTorch's, and the models keep
// their own facts in its bytes.
#pragma once

#include <cudalint/torch/containers.h>
#include <cudalint/torch/scalars.h>

namespace caffe2 {
class TypeMeta {
  public:
    TypeMeta();
    template <class T> static TypeMeta Make();
    static TypeMeta fromScalarType(c10::ScalarType);
    template <class T> bool Match() const;
    c10::ScalarType toScalarType() const;
    size_t itemsize() const;
    std::string_view name() const;
  private:
    char facts[2];
};
bool operator==(const TypeMeta &, const TypeMeta &), operator!=(const TypeMeta &, const TypeMeta &);
std::ostream &operator<<(std::ostream &, TypeMeta);
} // namespace caffe2

namespace c10 {
#define __CUDALINT_TORCH_EQUALITY(A, B)                                                            \
    bool operator==(A, B), operator!=(A, B), operator==(B, A), operator!=(B, A);
__CUDALINT_TORCH_EQUALITY(ScalarType, caffe2::TypeMeta)
ScalarType typeMetaToScalarType(caffe2::TypeMeta);
caffe2::TypeMeta scalarTypeToTypeMeta(ScalarType), get_default_dtype();

enum class DeviceType : int8_t {
    CPU, CUDA, MKLDNN, OPENGL, OPENCL, IDEEP, HIP, FPGA, MAIA, XLA, Vulkan, Metal, XPU, MPS, Meta,
    HPU, VE, Lazy, IPU, MTIA, PrivateUse1, COMPILE_TIME_MAX_DEVICE_TYPES
};
constexpr DeviceType kCPU = DeviceType::CPU, kCUDA = DeviceType::CUDA, kHIP = DeviceType::HIP,
                     kXLA = DeviceType::XLA, kXPU = DeviceType::XPU, kMPS = DeviceType::MPS,
                     kMeta = DeviceType::Meta, kPrivateUse1 = DeviceType::PrivateUse1;
std::string DeviceTypeName(DeviceType, bool lower_case = false);
enum class Layout : int8_t { Strided, Sparse, SparseCsr, Mkldnn, SparseCsc, SparseBsr, SparseBsc };
constexpr Layout kStrided = Layout::Strided, kSparse = Layout::Sparse, kSparseCsr = Layout::SparseCsr;
enum class MemoryFormat : int8_t { Contiguous, Preserve, ChannelsLast, ChannelsLast3d };
using DeviceIndex = int8_t;

#define __CUDALINT_TORCH_DEVICE_TESTS                                                              \
    bool is_cuda() const, is_cpu() const, is_hip() const, is_xpu() const, is_mps() const,          \
        is_xla() const, is_meta() const, is_privateuseone() const;
class Device {
  public:
    using Type = DeviceType;
    Device(DeviceType, DeviceIndex = -1);
    Device(const std::string &);
    __CUDALINT_TORCH_DEVICE_TESTS
    bool operator==(const Device &) const, operator!=(const Device &) const, has_index() const;
    DeviceType type() const;
    DeviceIndex index() const;
    void set_index(DeviceIndex);
    std::string str() const;
  private:
    char facts[2];
};

class TensorOptions {
  public:
    TensorOptions();
    TensorOptions(ScalarType);
    TensorOptions(caffe2::TypeMeta);
    TensorOptions(Device);
    TensorOptions(DeviceType, DeviceIndex = -1);
    TensorOptions(Layout);
    TensorOptions(MemoryFormat);
    TensorOptions dtype(optional<ScalarType>) const, dtype(optional<caffe2::TypeMeta>) const,
        device(optional<Device>) const, device(DeviceType, DeviceIndex = -1) const,
        device(const std::string &) const, device_index(DeviceIndex) const,
        layout(optional<Layout>) const, requires_grad(bool) const, pinned_memory(bool) const,
        memory_format(optional<MemoryFormat>) const;
    template <class T> TensorOptions dtype() const;
    caffe2::TypeMeta dtype() const;
    Device device() const;
    Layout layout() const;
    DeviceIndex device_index() const;
    bool requires_grad() const, pinned_memory() const, has_device() const, has_dtype() const,
        is_sparse() const, type_equal(const TensorOptions &) const;
  private:
    char facts[8];
};
TensorOptions dtype(ScalarType), dtype(caffe2::TypeMeta), device(Device), device_index(DeviceIndex),
    layout(Layout), requires_grad(bool = true), memory_format(MemoryFormat);
template <class T> TensorOptions dtype();

std::ostream &operator<<(std::ostream &, ScalarType), &operator<<(std::ostream &, DeviceType),
    &operator<<(std::ostream &, const Device &), &operator<<(std::ostream &, const TensorOptions &),
    &operator<<(std::ostream &, Layout), &operator<<(std::ostream &, MemoryFormat);

using StreamId = int64_t;
class Stream {
  public:
    Device device() const;
    DeviceIndex device_index() const;
    StreamId id() const;
    bool query() const, operator==(const Stream &) const, operator!=(const Stream &) const;
    void synchronize() const;
  private:
    int64_t facts[2];
};

// A guard's constructor selects a device or a stream, and its destructor selects the former again.
#define __CUDALINT_TORCH_GUARD(Name, ...)                                                          \
    class Name {                                                                                   \
      public:                                                                                      \
        __VA_ARGS__                                                                                \
        Name(const Name &) = delete;                                                               \
        ~Name();                                                                                   \
        void set_device(Device), reset_device(Device), set_index(DeviceIndex),                     \
            reset_stream(Stream), reset();                                                         \
        Device original_device() const, current_device() const;                                    \
      private:                                                                                     \
        int64_t facts[2];                                                                          \
    };
__CUDALINT_TORCH_GUARD(DeviceGuard, explicit DeviceGuard(Device);)
__CUDALINT_TORCH_GUARD(OptionalDeviceGuard, OptionalDeviceGuard(); explicit OptionalDeviceGuard(Device);
                       explicit OptionalDeviceGuard(optional<Device>);)
__CUDALINT_TORCH_GUARD(StreamGuard, explicit StreamGuard(Stream);)

struct DataPtr {
    DataPtr();
    DataPtr(DataPtr &&);
    DataPtr &operator=(DataPtr &&);
    ~DataPtr();
    void *get() const, *mutable_get(), clear();
    explicit operator bool() const;
  private:
    void *data;
};
struct Allocator {
    DataPtr allocate(size_t) const;
    void *raw_allocate(size_t), raw_deallocate(void *);
};
struct Storage {
    const DataPtr &data_ptr() const;
    const void *data() const;
    size_t nbytes() const;
    bool is_alias_of(const Storage &) const;
};

struct GradMode { static bool is_enabled(); static void set_enabled(bool); };
struct AutoGradMode { AutoGradMode(bool); };
struct NoGradGuard {};
struct InferenceMode { InferenceMode(bool = true); static bool is_enabled(); };
} // namespace c10

namespace at {
// What `tensor.type()` gives.
class DeprecatedTypeProperties {
  public:
    bool is_cuda() const, is_sparse() const;
    bool operator==(const DeprecatedTypeProperties &) const, operator!=(const DeprecatedTypeProperties &) const;
    ScalarType scalarType() const;
    DeviceType device_type() const;
    TensorOptions options() const;
    operator TensorOptions() const;
    std::string toString() const;
  private:
    char facts[8];
};
} // namespace at
