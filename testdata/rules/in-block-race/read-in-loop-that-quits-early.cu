#include <cuda_runtime.h>

constexpr int BATCH = 64, BANDS = 3;

__global__ void closest_swatch(const float *palette, int swatches, const float *pixels, float *errors) {
    __shared__ float batch[BATCH * BANDS];
    int pixel = blockIdx.x * BATCH + threadIdx.x;
    float least = 1e30f;
    for (int first = 0; first < swatches; first += BATCH) {
        for (int band = 0; band < BANDS; band++)
            batch[threadIdx.x * BANDS + band] = palette[(first + threadIdx.x) * BANDS + band]; // want in-block-race
        __syncthreads();
        for (int swatch = 0; swatch < BATCH; swatch++) {
            float error = 0;
            int band = 0;
            for (; band < BANDS; band++) {
                error += fabsf(pixels[pixel * BANDS + band] - batch[swatch * BANDS + band]);
                if (error > least)
                    break;
            }
            least = fminf(least, error);
        }
    }
    errors[pixel] = least;
}

void match(const float *palette, const float *pixels, float *errors) {
    closest_swatch<<<16, BATCH>>>(palette, 512, pixels, errors);
}
