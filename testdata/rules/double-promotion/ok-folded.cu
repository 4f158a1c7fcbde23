// Constants are converted at compile time.
// flags: --enable=double-promotion
__global__ void third(float *v) {
    const float factor = 1.0 / 3.0;
    v[threadIdx.x] *= factor;
}
