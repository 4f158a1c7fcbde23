#include <cuda_runtime.h>

__global__ void clearLayers(float *pixels) { pixels[blockIdx.z * 64 + threadIdx.x] = 0; }

class Canvas {
    float *pixels;
    int layers;

  public:
    Canvas(int reserved) : layers(0) { cudaMalloc(&pixels, reserved * 64 * sizeof(float)); }
    void resize(int count) {
        layers = count;
        cudaFree(pixels);
        cudaMalloc(&pixels, count * 64 * sizeof(float));
    }
    void clear() { clearLayers<<<dim3(1, 1, layers), 64>>>(pixels); }
};
