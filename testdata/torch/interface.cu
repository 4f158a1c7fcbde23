// Must compile both with cudalint's declarations and with PyTorch's own headers.
#include <ATen/AccumulateType.h>
#include <ATen/Dispatch_v2.h>
#include <ATen/OpMathType.h>
#include <ATen/cuda/Atomic.cuh>
#include <ATen/cuda/CUDAContext.h>
#include <ATen/cuda/CUDAEvent.h>
#include <ATen/cuda/CUDAGeneratorImpl.h>
#include <ATen/cuda/CUDAGraphsUtils.cuh>
#include <ATen/cuda/DeviceUtils.cuh>
#include <ATen/cuda/detail/IndexUtils.cuh>
#include <ATen/cuda/detail/KernelUtils.h>
#include <ATen/ceil_div.h>
#include <c10/cuda/CUDACachingAllocator.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAMathCompat.h>
#include <torch/all.h>
#include <torch/library.h>

// The numbers and the layouts that the models count on.
using at::ScalarType;
static_assert((int)at::kCPU == 0 && (int)at::kCUDA == 1 && (int)at::kPrivateUse1 == 20);
static_assert((int)at::MemoryFormat::Contiguous == 0 && (int)at::MemoryFormat::Preserve == 1);
static_assert((int)at::kByte == 0 && (int)at::kInt == 3 && (int)at::kHalf == 5 && (int)at::kDouble == 7);
static_assert((int)at::kBool == 11 && (int)at::kBFloat16 == 15 && (int)at::kFloat8_e4m3fn == 24);
static_assert((int)at::kUInt16 == 27 && (int)at::kUInt64 == 29);
static_assert(sizeof(at::Tensor) == 8 && sizeof(at::IntArrayRef) == 16 && sizeof(at::Device) == 2);
static_assert(sizeof(at::TensorOptions) == 8 && sizeof(caffe2::TypeMeta) == 2);
static_assert(sizeof(at::Half) == 2 && alignof(at::BFloat16) == 2 && alignof(c10::complex<float>) == 8);
static_assert(sizeof(at::PackedTensorAccessor32<float, 3>) == 32);
static_assert(sizeof(at::TensorAccessor<float, 3>) == 24);
static_assert(sizeof(at::cuda::detail::TensorInfo<float, int>) == 216);

// Which types the arithmetic is done in.
template <class A, class B> constexpr bool same = std::is_same<A, B>::value;
static_assert(same<decltype(at::Half() * 2), at::Half> && same<decltype(at::Half() * 2.f), float>);
static_assert(same<decltype(2. * at::BFloat16()), double> && same<at::opmath_type<at::Half>, float>);
static_assert(same<at::acc_type<float, true>, float> && same<at::acc_type<float, false>, double>);
static_assert(same<at::acc_type<int, true>, int64_t> && same<at::acc_type<at::BFloat16, true>, float>);

template <class T>
C10_LAUNCH_BOUNDS_1(1024)
__global__ void accumulate(const T *x, T *total, int n, at::PhiloxCudaState random) {
    auto [seed, offset] = at::cuda::philox::unpack(random);
    at::opmath_type<T> sum = seed + offset;
    CUDA_KERNEL_LOOP(i, n) {
        CUDA_KERNEL_ASSERT(i >= 0);
        T value = x[i] > 0 ? x[i] : static_cast<T>(-x[i]);
        sum += value == std::numeric_limits<T>::infinity() ? 0.f : c10::cuda::compat::exp((float)value);
    }
    sum += WARP_SHFL_DOWN(sum, 16);
    gpuAtomicAdd(total, static_cast<T>(sum));
}

std::vector<at::Tensor> everything(const at::Tensor &x, const std::optional<at::Tensor> &weight,
                                   at::IntArrayRef window, std::optional<at::Generator> given) {
    using namespace torch::indexing;
    at::TensorArg checked{x, "x", 1};
    at::checkAllSameGPU("everything", {checked});
    TORCH_CHECK(x.sizes() == at::IntArrayRef({window[0], 3}) && x.strides().back() == 1, x.sizes());
    TORCH_CHECK(x.dtype() == at::kHalf || x.scalar_type() != ScalarType::Double);
    TORCH_CHECK_EQ(x.dim(), 2) << "of a matrix";
    const c10::cuda::OptionalCUDAGuard guard(x.device());

    auto sizes = x.sizes().vec();
    sizes.back() = 1;
    auto total = at::zeros(sizes, x.options().dtype<float>().requires_grad(false)).to(x.dtype());
    auto [sorted, order] = x.sort(0, true);
    auto mixed = (torch::cat({x, sorted}, 1).sum({0, 1}, true) * 2 + 1.5).clamp_min(0).pow(2);
    mixed.index_put_({Slice(None, 1), "..."}, 0);
    mixed += torch::where(order > 0, x, weight.value_or(x)).index({0, Ellipsis}).max();
    std::cout << mixed.item().toFloat() << std::get<0>(x.max(1)).device() << std::max(1, 2);

    auto *generator = at::get_generator_or_default<at::CUDAGeneratorImpl>(
        given, at::cuda::detail::getDefaultCUDAGenerator());
    std::lock_guard<std::mutex> lock(generator->mutex_);
    auto scratch = c10::cuda::CUDACachingAllocator::get()->allocate(64);
    cublasSetStream(at::cuda::getCurrentCUDABlasHandle(), at::cuda::getCurrentCUDAStream());
    const int blocks = at::cuda::getCurrentDeviceProperties()->multiProcessorCount;
    AT_DISPATCH_FLOATING_TYPES_AND2(at::kHalf, at::kBFloat16, x.scalar_type(), "everything", [&] {
        accumulate<<<blocks, 256, 0, at::cuda::getCurrentCUDAStream()>>>(
            x.const_data_ptr<scalar_t>(), total.mutable_data_ptr<scalar_t>(), x.numel(),
            generator->philox_cuda_state(4));
        C10_CUDA_KERNEL_LAUNCH_CHECK();
    });
    return {total, mixed};
}

struct Doubling : torch::autograd::Function<Doubling> {
    static at::Tensor forward(torch::autograd::AutogradContext *context, at::Tensor x) {
        context->save_for_backward({x});
        context->saved_data["factor"] = 2;
        return x * 2;
    }
    static torch::autograd::variable_list backward(torch::autograd::AutogradContext *context,
                                                   torch::autograd::variable_list gradients) {
        return {gradients[0] * context->saved_data["factor"].toInt()};
    }
};

TORCH_LIBRARY(example, m) {
    m.def("doubled(Tensor x) -> Tensor", {at::Tag::pt2_compliant_tag});
    m.impl("doubled", torch::kCUDA, [](at::Tensor x) { return Doubling::apply(x); });
}
