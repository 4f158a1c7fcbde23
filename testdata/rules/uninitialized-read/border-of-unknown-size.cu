#include <stdio.h>
#include <stdlib.h>

int imageWidth(), imageHeight();

__global__ void smooth(float *out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= 1 && x < width - 1 && y >= 1 && y < height - 1)
        out[y * width + x] = 1;
}

static float *fetch(float *out, int width, int height) {
    float *image = (float *)malloc(sizeof(float) * width * height);
    smooth<<<dim3(width / 16, height / 16), dim3(16, 16)>>>(out, width, height); // want launch-config
    return image;
}

int main() {
    int width = imageWidth(), height = imageHeight();
    size_t bytes = sizeof(float) * width * height;
    float *whole, *inner, sum = 0;
    cudaMalloc(&whole, bytes);
    cudaMalloc(&inner, bytes);
    float *image = fetch(whole, width, height);
    cudaMemcpy(image, whole, bytes, cudaMemcpyDeviceToHost); // want uninitialized-read
    for (int i = 0; i < width * height; i++)
        sum += image[i];
    float *other = fetch(inner, width, height);
    cudaMemcpy(other, inner, bytes, cudaMemcpyDeviceToHost);
    for (int y = 1; y < height - 1; y++)
        for (int x = 1; x < width - 1; x++)
            sum += other[y * width + x];
    printf("%f\n", sum);
}
