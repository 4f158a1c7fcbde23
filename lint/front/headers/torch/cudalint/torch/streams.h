// PyTorch's streams, events, guards, allocator and generator for CUDA.
#pragma once

#include <cudalint/torch/tensor.h>

#include <cuda.h>
#include <cuda_runtime.h>

typedef struct cublasContext *cublasHandle_t;
typedef struct cublasLtContext *cublasLtHandle_t;
typedef struct cusparseContext *cusparseHandle_t;

namespace c10::cuda {
class CUDAStream {
  public:
    explicit CUDAStream(Stream);
    operator cudaStream_t() const;
    operator Stream() const;
    cudaStream_t stream() const;
    Stream unwrap() const;
    Device device() const;
    DeviceIndex device_index() const;
    StreamId id() const;
    int priority() const;
    bool query() const, operator==(const CUDAStream &) const, operator!=(const CUDAStream &) const;
    void synchronize() const;
  private:
    int64_t facts[2];
};
CUDAStream getCurrentCUDAStream(DeviceIndex = -1), getDefaultCUDAStream(DeviceIndex = -1),
    getStreamFromPool(int priority = 0, DeviceIndex = -1), getStreamFromExternal(cudaStream_t, DeviceIndex);
void setCurrentCUDAStream(CUDAStream);

__CUDALINT_TORCH_GUARD(CUDAGuard, explicit CUDAGuard(Device); explicit CUDAGuard(DeviceIndex);)
__CUDALINT_TORCH_GUARD(OptionalCUDAGuard, OptionalCUDAGuard(); explicit OptionalCUDAGuard(optional<Device>);
                       explicit OptionalCUDAGuard(optional<DeviceIndex>);)
__CUDALINT_TORCH_GUARD(CUDAStreamGuard, explicit CUDAStreamGuard(Stream);)
__CUDALINT_TORCH_GUARD(OptionalCUDAStreamGuard, OptionalCUDAStreamGuard();
                       explicit OptionalCUDAStreamGuard(Stream); explicit OptionalCUDAStreamGuard(optional<Stream>);)

DeviceIndex device_count(), current_device(), ExchangeDevice(DeviceIndex), MaybeExchangeDevice(DeviceIndex);
void set_device(DeviceIndex), device_synchronize(), stream_synchronize(cudaStream_t);
cudaError_t SetDevice(DeviceIndex), MaybeSetDevice(DeviceIndex), GetDevice(DeviceIndex *);
enum class CaptureStatus { None, Active, Invalidated };
CaptureStatus currentStreamCaptureStatusMayInitCtx();
struct CUDAStreamCaptureModeGuard { CUDAStreamCaptureModeGuard(int); };

namespace CUDACachingAllocator {
Allocator *get();
void *raw_alloc(size_t), *raw_alloc_with_stream(size_t, cudaStream_t), raw_delete(void *), emptyCache(),
    recordStream(const DataPtr &, CUDAStream);
} // namespace CUDACachingAllocator
} // namespace c10::cuda

namespace at {
namespace cuda {
using namespace c10::cuda;
cudaDeviceProp *getCurrentDeviceProperties(), *getDeviceProperties(DeviceIndex);
int warp_size();
int64_t getNumGPUs();
bool is_available(), canDeviceAccessPeer(DeviceIndex, DeviceIndex), check_device(TensorList);
cublasHandle_t getCurrentCUDABlasHandle();
cublasLtHandle_t getCurrentCUDABlasLtHandle();
cusparseHandle_t getCurrentCUDASparseHandle();
Allocator *getCUDADeviceAllocator();
CaptureStatus currentStreamCaptureStatus();

struct CUDAEvent {
    CUDAEvent(unsigned flags = 0);
    ~CUDAEvent();
    operator cudaEvent_t() const;
    cudaEvent_t event() const;
    void record(), record(const CUDAStream &), block(const CUDAStream &), synchronize() const;
    bool query() const;
    float elapsed_time(const CUDAEvent &) const;
  private:
    int64_t facts[2];
};

template <class T> C10_HOST_DEVICE constexpr T ATenCeilDiv(T a, T b) { return ceil_div(a, b); }
namespace cub {
template <class... A> void radix_sort_pairs(A...);
template <class... A> void radix_sort_keys(A...);
template <class... A> void inclusive_sum(A...);
template <class... A> void exclusive_sum(A...);
} // namespace cub
} // namespace cuda

struct PhiloxCudaState {
    union { uint64_t val; int64_t *ptr; } seed_, offset_;
    uint32_t offset_intragraph_;
    bool captured_;
};

struct Generator {
    template <class T> T *get() const;
#ifdef __CUDALINT_TORCH_LIBRARIES__
    std::mutex &mutex();
#endif
};
struct CUDAGeneratorImpl {
    PhiloxCudaState philox_cuda_state(uint64_t increment);
    std::pair<uint64_t, uint64_t> philox_engine_inputs(uint64_t increment);
    uint64_t current_seed() const;
#ifdef __CUDALINT_TORCH_LIBRARIES__
    std::mutex mutex_;
#endif
};
template <class T> T *get_generator_or_default(const optional<Generator> &, const Generator &);
template <class T> T *check_generator(optional<Generator>);
namespace cuda::detail { const Generator &getDefaultCUDAGenerator(DeviceIndex = -1); }
namespace cuda::philox { C10_HOST_DEVICE std::tuple<uint64_t, uint64_t> unpack(PhiloxCudaState); }
} // namespace at
