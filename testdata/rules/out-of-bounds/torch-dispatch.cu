// flags: --disable=wrong-device,wrong-stream
// Each case of a dispatch has its own type of element.
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

template <typename T> __global__ void stage(const T *x) {
    extern __shared__ char bytes[];
    ((T *)bytes)[threadIdx.x] = x[blockIdx.x]; // want out-of-bounds
}

void shared_for_float_only(torch::Tensor x) {
    AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "stage", ([&] {
        stage<<<x.numel(), 64, 64 * sizeof(float)>>>(x.data_ptr<scalar_t>());
    }));
}

template <typename T> __global__ void twice(const T *x, T *y, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && x[i] > 0 && x[i] != y[i])
        y[i] = x[i] * 2;
}

torch::Tensor every_type(torch::Tensor x) {
    auto y = torch::zeros_like(x);
    const int n = x.numel();
    AT_DISPATCH_ALL_TYPES_AND2(at::kHalf, at::kBFloat16, x.scalar_type(), "twice", [&] {
        twice<<<at::ceil_div(n, 256), 256>>>(x.data_ptr<scalar_t>(), y.data_ptr<scalar_t>(), n);
    });
    AT_DISPATCH_V2(x.scalar_type(), "twice", AT_WRAP([&] {
        twice<scalar_t><<<at::ceil_div(n, 256), 256>>>((scalar_t *)x.data_ptr(), (scalar_t *)y.data_ptr(), n);
    }), AT_EXPAND(AT_FLOATING_TYPES), at::kHalf);
    return y;
}

struct Params {
    void *out;
    const float *bias;
    int n;
};

template <bool HasBias> __global__ void from_params(Params params) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < params.n)
        ((float *)params.out)[i] = HasBias ? params.bias[0] : 0; // want out-of-bounds
}

#define BOOL_SWITCH(test, name, ...)                                                               \
    [&] {                                                                                          \
        if (test) {                                                                                \
            constexpr bool name = true;                                                            \
            return __VA_ARGS__();                                                                  \
        }                                                                                          \
        constexpr bool name = false;                                                               \
        return __VA_ARGS__();                                                                      \
    }()

torch::Tensor half_as_float(torch::Tensor x, const c10::optional<torch::Tensor> &bias) {
    auto out = torch::empty({x.size(0)}, x.options().dtype(torch::kFloat16));
    Params params{out.data_ptr(), bias ? bias->data_ptr<float>() : nullptr, (int)out.size(0)};
    BOOL_SWITCH(bias.has_value(), HasBias, [&] {
        from_params<HasBias><<<(params.n + 63) / 64, 64>>>(params);
    });
    return out;
}

template <typename T> __global__ void unguarded(T *y) {
    y[blockIdx.x * blockDim.x + threadIdx.x] = 0; // want out-of-bounds
}

void by_another_count(torch::Tensor x, torch::Tensor y) {
    AT_DISPATCH_FLOATING_TYPES(y.scalar_type(), "unguarded", [&] {
        unguarded<<<(x.numel() + 255) / 256, 256>>>(y.data_ptr<scalar_t>());
    });
}
