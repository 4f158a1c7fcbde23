#include <thrust/device_vector.h>

struct Gather {
    explicit Gather(const thrust::device_vector<float> &values) : first(values.data()) {}
    __host__ __device__ float operator()(int i) const {
        return thrust::raw_pointer_cast(first)[i];
    }
    thrust::device_ptr<const float> first;
};

Gather make_gather(int n) {
    static thrust::device_vector<float> values(n);
    return Gather(values);
}
