// Only the branch for the instance's own type runs.
#include <typeinfo>
template <class T> void upload(const void *table) {
    T *device;
    cudaMalloc(&device, 32 * sizeof(T));
    if (typeid(T) == typeid(double))
        cudaMemcpy(device, table, 32 * sizeof(double), cudaMemcpyHostToDevice);
}
void run(const void *table) { upload<float>(table); }
