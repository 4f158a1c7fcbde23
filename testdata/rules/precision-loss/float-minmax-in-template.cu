#include <cstdio>
#include <cstdlib>
#include <cmath>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { \
    fprintf(stderr, "%s at line %d\n", cudaGetErrorName(e_), __LINE__); exit(2); } } while (0)

template <typename T> __device__ __forceinline__ T softRamp(T z, T depth) {
    return fmaxf(T(0), z) + fminf(T(0), depth * (exp(z) - T(1))); // want precision-loss
}

template <typename T> __global__ void advanceCell(const T *drive, const T *gate, T *state, int width) {
    int column = blockIdx.x * blockDim.x + threadIdx.x;
    size_t at = (size_t)blockIdx.y * width + column;
    if (column < width) state[at] += softRamp(drive[at], T(1)) * gate[at];
}

enum class Scalar { f32, f64 };

void cellForward(Scalar type, const void *drive, const void *gate, void *state, int batch, int width) {
    dim3 grid((width + 255) / 256, batch);
    if (type == Scalar::f64) advanceCell<double><<<grid, 256>>>((const double *)drive, (const double *)gate, (double *)state, width);
    else advanceCell<float><<<grid, 256>>>((const float *)drive, (const float *)gate, (float *)state, width);
    CK(cudaGetLastError());
}
