// needs: toolkit
#include <thrust/device_malloc_allocator.h>
#include <thrust/device_vector.h>

template <class T> struct Managed : thrust::device_malloc_allocator<T> {
    thrust::device_ptr<T> allocate(size_t count) {
        T *memory;
        cudaMallocManaged(&memory, count * sizeof(T));
        return thrust::device_ptr<T>(memory);
    }
};

float first() {
    thrust::device_vector<float, Managed<float>> values(8);
    cudaDeviceSynchronize();
    return thrust::raw_pointer_cast(values.data())[0];
}
