// flags: --disable=wrong-device,wrong-stream
// `empty` leaves garbage until something may have filled it.
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

__global__ void count(int *total) { atomicAdd(total, 1); } // want uninitialized-read

torch::Tensor from_empty(torch::Tensor x) {
    torch::Tensor total;
    total = x.new_empty({1}, torch::kInt);
    count<<<4, 32>>>(total.view({1, 1}).data_ptr<int>());
    return total;
}

__global__ void add(int *total) { atomicAdd(total, 1); }
void fill_out_of_sight(const torch::Tensor &);
void fill_all_out_of_sight(std::vector<torch::Tensor>);

void filled(torch::Tensor x, c10::optional<torch::Tensor> given, bool is_first) {
    auto a = torch::empty_like(x), b = torch::empty_like(x), c = torch::empty_like(x),
         d = torch::empty_like(x), e = torch::empty({2}, x.options()), f = torch::empty_like(x),
         g = torch::empty_like(x), h = torch::empty_like(x), i = torch::empty_like(x);
    a.zero_();
    b.flatten().copy_(x);
    fill_out_of_sight(c);
    at::add_out(d, x, x);
    e[0] = 0;
    cudaMemsetAsync(f.contiguous().data_ptr(), 0, f.nbytes());
    fill_all_out_of_sight({g});
    (is_first ? h : i).fill_(0);
    torch::Tensor chosen = given.has_value() ? *given : torch::zeros_like(x);
    for (const auto &each : {a, b, c})
        add<<<4, 32>>>(each.data_ptr<int>());
    add<<<4, 32>>>(d.data_ptr<int>());
    add<<<4, 32>>>(e.data_ptr<int>());
    add<<<4, 32>>>(f.data_ptr<int>());
    add<<<4, 32>>>(g.data_ptr<int>());
    add<<<4, 32>>>((is_first ? h : i).data_ptr<int>());
    add<<<4, 32>>>(chosen.data_ptr<int>());
}
