// flags: --disable=wrong-device,wrong-stream
// A view points into the memory of the tensor that it is taken from.
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

__global__ void fits(float *row) { row[threadIdx.x] = 1; }
__global__ void after_select(float *row) { row[threadIdx.x] = 1; } // want out-of-bounds
__global__ void after_narrow(float *row) { row[threadIdx.x] = 1; } // want out-of-bounds
__global__ void after_slice(float *row) { row[threadIdx.x] = 1; }  // want out-of-bounds
__global__ void after_view(float *row) { row[threadIdx.x] = 1; }   // want out-of-bounds

void views() {
    auto table = torch::zeros({4, 32}, torch::device(torch::kCUDA).dtype(torch::kFloat));
    fits<<<1, 32>>>(table[3].data_ptr<float>());
    fits<<<1, 64>>>(table.narrow(0, 2, 2).data_ptr<float>());
    fits<<<1, 32>>>(table.slice(0, -1).data_ptr<float>());
    fits<<<1, table.t().size(0)>>>(table.select(0, -1).data_ptr<float>());
    fits<<<1, table.unsqueeze(0).flatten(1).size(1)>>>(table.data_ptr<float>());
    after_select<<<1, 33>>>(table[3].data_ptr<float>());
    after_narrow<<<1, 65>>>(table.narrow(0, 2, 2).data_ptr<float>());
    after_slice<<<1, 33>>>(table.slice(0, -1).data_ptr<float>());
    after_view<<<1, 129>>>(table.view({-1}).data_ptr<float>());
}

using Matrix = torch::PackedTensorAccessor32<float, 2, torch::RestrictPtrTraits>;

__global__ void by_rows(Matrix m) { m[blockIdx.x][threadIdx.x] = m.size(1); }
__global__ void swapped(Matrix m) { m[threadIdx.x][blockIdx.x] = 1; } // want out-of-bounds

void accessors() {
    auto m = torch::zeros({4, 32}, torch::kCUDA), turned = m.t();
    by_rows<<<4, 32>>>(m.packed_accessor32<float, 2, torch::RestrictPtrTraits>());
    by_rows<<<32, 4>>>(turned.packed_accessor32<float, 2, torch::RestrictPtrTraits>());
    swapped<<<4, 32>>>(m.packed_accessor32<float, 2, torch::RestrictPtrTraits>());
}

__global__ void in_a_range(float *row) { row[threadIdx.x] = 1; }

void ranges() {
    auto table = torch::zeros({4, 32}, torch::kCUDA);
    for (const auto i : c10::irange(4))
        fits<<<1, 32>>>(table[i].data_ptr<float>());
    for (const auto i : c10::irange(1, 5))
        in_a_range<<<1, 32>>>(table.data_ptr<float>() + 32 * i); // want pointer-drift
}
