// flags: --disable=wrong-device,wrong-stream
// A tensor holds as many elements as its shape says.
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

__global__ void spread(float *out, int cols) {
    out[blockIdx.x * 8 + threadIdx.x] = cols; // want out-of-bounds
}

torch::Tensor one_value_a_row(torch::Tensor x) {
    const int rows = x.size(0);
    auto out = torch::empty({rows}, x.options());
    spread<<<rows, 8>>>(out.data_ptr<float>(), 8);
    return out;
}

__global__ void spread_well(float *out) { out[blockIdx.x * 8 + threadIdx.x] = 1; }

torch::Tensor eight_values_a_row(torch::Tensor x) {
    auto out = x.new_empty({x.size(0), 8});
    spread_well<<<x.size(0), 8>>>(out.data_ptr<float>());
    return out;
}

// A caller's rows may be as long as the kernel needs.
void callers_rows(torch::Tensor x) { spread_well<<<x.size(0), 8>>>(x.data_ptr<float>()); }

__global__ void boxes(float *box) {
    box[blockIdx.x * 5 + threadIdx.x] = 0; // want out-of-bounds
}

void checked_rows(torch::Tensor x) {
    TORCH_CHECK(x.dim() == 2 && x.size(1) == 4, "expected boxes");
    boxes<<<x.size(0), 5>>>(x.data_ptr<float>());
}

__global__ void neighbour(const float *x, float *y, int64_t n) {
    int64_t i = blockIdx.x * (int64_t)blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = x[i + 1]; // want out-of-bounds
}

torch::Tensor difference(const torch::Tensor &x) {
    auto y = torch::zeros_like(x);
    neighbour<<<(x.numel() + 127) / 128, 128>>>(x.data_ptr<float>(), y.data_ptr<float>(), x.numel());
    return y;
}

__global__ void clear(float *y, int64_t n) {
    int64_t i = blockIdx.x * (int64_t)blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = 0;
}

// The count and the sizes of one tensor agree, in whichever order they are asked for.
torch::Tensor count_first(torch::Tensor x) {
    const int64_t n = x.numel();
    auto y = torch::empty({x.size(0), x.size(1)}, x.options());
    clear<<<(n + 127) / 128, 128>>>(y.data_ptr<float>(), n);
    return y;
}

__global__ void clear_row(float *y, int cols) {
    for (int c = threadIdx.x; c < cols; c += blockDim.x)
        y[blockIdx.x * (int64_t)cols + c] = 0;
}

torch::Tensor rows_from_count(torch::Tensor x) {
    const int cols = x.size(-1);
    auto y = torch::empty(x.sizes(), x.options());
    clear_row<<<x.numel() / cols, 64>>>(y.data_ptr<float>(), cols);
    return y;
}

torch::Tensor either_rank(torch::Tensor x) {
    const int64_t depth = x.dim() == 3 ? x.size(2) : 1;
    auto y = torch::empty({x.size(0), x.size(1), depth}, x.options());
    clear<<<(x.numel() + 127) / 128, 128>>>(y.data_ptr<float>(), x.numel());
    return y;
}

void resize_in_helper(torch::Tensor t, int64_t n) { t.resize_({n}); }
void resize_out_of_sight(const torch::Tensor &t, int64_t n);

torch::Tensor resized(torch::Tensor x, int64_t n) {
    auto a = torch::empty({1}, x.options()), b = torch::empty({0}, x.options());
    resize_in_helper(a, n);
    resize_out_of_sight(b, n);
    clear<<<(n + 127) / 128, 128>>>(a.data_ptr<float>(), n);
    clear<<<(b.numel() + 127) / 128, 128>>>(b.data_ptr<float>(), n);
    return a;
}
