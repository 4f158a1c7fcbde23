// The one caller needs an absent header. Its size is as free as that of a caller out of sight.
#include <window_toolkit.h>
__global__ void shade(float *pixels, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        pixels[i] = 1;
}
void shade_all(float *pixels, int n) { shade<<<n / 16, 16>>>(pixels, n); } // want launch-config
void redraw(float *pixels) { shade_all(pixels, WINDOW_WIDTH); }
