// Reads the first pixel of each frame of a greyscale video.
#include "../../check.h"

const int FRAMES = 1100, FRAME_BYTES = 1920 * 1080, GREY = 128;

__global__ void first_pixels(const unsigned char *video, int frame_bytes, int *pixels) {
    int frame = blockIdx.x * blockDim.x + threadIdx.x;
    pixels[frame] = video[frame * frame_bytes]; // past INT_MAX from frame 1,036 on
}

int main() {
    int got[FRAMES], want[FRAMES];
    for (int frame = 0; frame < FRAMES; frame++)
        want[frame] = GREY;

    size_t bytes = (size_t)FRAMES * FRAME_BYTES;
    unsigned char *video;
    int *pixels;
    CHECK(cudaMalloc(&video, bytes));
    CHECK(cudaMalloc(&pixels, sizeof got));
    CHECK(cudaMemset(video, GREY, bytes));
    first_pixels<<<FRAMES / 100, 100>>>(video, FRAME_BYTES, pixels);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(got, pixels, sizeof got, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(video));
    CHECK(cudaFree(pixels));
    return compare(got, want, FRAMES);
}
