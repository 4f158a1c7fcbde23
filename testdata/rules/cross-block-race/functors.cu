#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/transform.h>

struct AddTo {
    float *total;
    __device__ void operator()(float value) const { *total += value; } // want cross-block-race
};

template <class T> struct Smooth {
    const T *values;
    __device__ T operator()(int i) const { return values[i - 1] + values[i + 1]; }
};

void sum(float *total, const thrust::device_vector<float> &values) {
    thrust::for_each(values.begin(), values.end(), AddTo{total});
    thrust::for_each(values.begin(), values.end(), [=] __device__(float v) { atomicAdd(total, v); });
}

void smooth(float *values, float *out, int n) {
    thrust::counting_iterator<int> first(1);
    thrust::transform(thrust::device, first, first + n - 2, out + 1, Smooth<float>{values});
    thrust::transform(thrust::device, first, first + n - 2, values + 1, Smooth<float>{values}); // want cross-block-race
    thrust::for_each_n(thrust::device, values, n, [] __device__(float &value) { value *= 2; });
}

// A launch wrapper whose body is in no file at hand.
template <class Body> void parallel_for(int count, Body body);

void shift(float *values, float *out, int n) {
    parallel_for(n, [=] __device__(int i) { out[i] = values[i + 1]; });
    parallel_for(n, [=] __device__(int i) { values[i] = values[i + 1]; }); // want cross-block-race
}
