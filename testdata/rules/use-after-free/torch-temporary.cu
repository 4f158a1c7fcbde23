// flags: --disable=wrong-device,wrong-stream
// A tensor's block may go to the next tensor once its last holder is gone.
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

__global__ void copy(const float *from, float *to) { to[threadIdx.x] = from[threadIdx.x]; }

static float *scratch(const torch::Tensor &like) {
    auto buffer = torch::zeros({32}, like.options());
    return buffer.data_ptr<float>();
}

torch::Tensor outlives_its_function(torch::Tensor x) {
    const float *zeros = scratch(x);
    auto y = torch::empty({32}, x.options());
    copy<<<1, 32>>>(zeros, y.data_ptr<float>()); // want use-after-free
    return y;
}

torch::Tensor outlives_a_conversion(torch::Tensor x) {
    const float *values = x.to(torch::kFloat).data_ptr<float>();
    auto y = torch::empty({32}, x.options());
    copy<<<1, 32>>>(values, y.data_ptr<float>()); // want use-after-free
    return y;
}

torch::Tensor outlives_an_assignment(torch::Tensor x) {
    auto y = torch::ones({32}, x.options());
    const float *old = y.data_ptr<float>();
    y = torch::ones({32}, x.options());
    auto z = torch::empty_like(y);
    copy<<<1, 32>>>(old, z.data_ptr<float>()); // want use-after-free
    return z;
}

void straight_to_the_launch(torch::Tensor x) {
    copy<<<1, 32>>>(x.contiguous().data_ptr<float>(), torch::empty_like(x).data_ptr<float>());
}

void with_no_tensor_between(torch::Tensor x, torch::Tensor y) {
    const float *values = x.contiguous().data_ptr<float>();
    copy<<<1, 32>>>(values, y.data_ptr<float>());
}

torch::Tensor contiguous_already(torch::Tensor x) {
    TORCH_CHECK(x.is_contiguous());
    const float *values = x.contiguous().data_ptr<float>();
    auto y = torch::empty_like(x);
    float *results = y.contiguous().data_ptr<float>();
    auto more = torch::empty_like(x);
    copy<<<1, 32>>>(values, results);
    return y;
}

void keep(const torch::Tensor &);

void held_elsewhere(torch::Tensor x, bool is_wide) {
    std::vector<torch::Tensor> list;
    c10::optional<torch::Tensor> maybe;
    torch::Tensor view, either;
    const float *pointers[5];
    {
        auto a = x.new_ones({32}), b = x.new_ones({32}), c = x.new_ones({32}), d = x.new_ones({32});
        list.push_back(a);
        maybe = b;
        view = c.view({4, 8});
        keep(d);
        either = is_wide ? x.new_ones({64}) : x.new_ones({32});
        pointers[0] = a.data_ptr<float>(), pointers[1] = b.data_ptr<float>();
        pointers[2] = c.data_ptr<float>(), pointers[3] = d.data_ptr<float>();
        pointers[4] = either.data_ptr<float>();
    }
    auto y = torch::empty_like(x);
    for (const float *pointer : pointers)
        copy<<<1, 32>>>(pointer, y.data_ptr<float>());
}

// Memory on the CPU is gone at once.
int outlives_a_download(torch::Tensor lengths) {
    TORCH_CHECK(lengths.is_cuda());
    const int *on_host = lengths.cpu().data_ptr<int>();
    return on_host[0]; // want use-after-free
}

int within_the_statement(torch::Tensor lengths) {
    TORCH_CHECK(lengths.is_cuda());
    auto kept = lengths.cpu();
    const int *on_host = kept.contiguous().data_ptr<int>();
    return lengths.cpu().data_ptr<int>()[0] + on_host[0];
}
