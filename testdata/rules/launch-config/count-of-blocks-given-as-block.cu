#include <cuda_runtime.h>
#include <stddef.h>

struct Track {
    float *samples;
    size_t length() const;
};

__global__ void silence(float *samples, size_t length) {
    size_t step = (size_t)gridDim.x * blockDim.x;
    for (size_t at = (size_t)blockIdx.x * blockDim.x + threadIdx.x; at < length; at += step)
        samples[at] = 0;
}

void silence_track(const Track &track) {
    size_t length = track.length();
    if (length == 0)
        return;
    int width = 128;
    int pieces = (length + width - 1) / width;
    silence<<<width, pieces>>>(track.samples, length); // want launch-config
}
