// needs: toolkit
#include <cub/cub.cuh>
#include <thrust/functional.h>

struct Twice : thrust::unary_function<float, float> {
    __host__ __device__ float operator()(float x) const { return 2 * x; }
};

template <class Function> __global__ void largest(const float *in, float *out, Function f) {
    using Reduce = cub::BlockReduce<float, 64>;
    __shared__ typename Reduce::TempStorage storage;
    float value = threadIdx.x ? f(in[threadIdx.x]) : cub::FpLimits<float>::Lowest();
    value = Reduce(storage).Reduce(value, cub::Max());
    if (threadIdx.x == 0)
        *out = value;
}

void run(const float *in, float *out, void *space, size_t bytes) {
    largest<<<1, 64>>>(in, out, thrust::identity<float>());
    cub::TransformInputIterator<float, Twice, const float *> doubled(in, Twice());
    cub::DeviceReduce::Sum(space, bytes, doubled, out, 64);
}
