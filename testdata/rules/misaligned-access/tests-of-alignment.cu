#include <cstdint>

__global__ void tested(const float *in, float *out) {
    const float *at = in + 3 * threadIdx.x;
    if ((uintptr_t)at % 8 == 0) {
        float2 pair = *(const float2 *)at;
        out[threadIdx.x] = pair.x + pair.y;
    } else {
        out[threadIdx.x] = at[0] + at[1];
    }
}

__global__ void tests_the_base(const float *in, float2 *out) {
    if (((uintptr_t)in & 7) == 0)
        out[threadIdx.x] = *(const float2 *)(in + 3 * threadIdx.x); // want misaligned-access
}

__global__ void peeled(const char *bytes, int4 *out) {
    const char *start = bytes + 3;
    start += (16 - (uintptr_t)start % 16) % 16;
    out[threadIdx.x] = ((const int4 *)start)[threadIdx.x];
}

__global__ void rounded_up(char *bytes) {
    double *values = (double *)(((uintptr_t)(bytes + 5) + 7) & ~(uintptr_t)7);
    values[threadIdx.x] = 0;
}

__global__ void clear4(float4 *out) {
    out[threadIdx.x] = make_float4(0, 0, 0, 0);
}

__global__ void clear4_untested(float4 *out) {
    out[threadIdx.x] = make_float4(0, 0, 0, 0); // want misaligned-access
}

void clear_rest(float *data) {
    float *rest = data + 1;
    if ((uintptr_t)rest % 16 == 0)
        clear4<<<1, 32>>>((float4 *)rest);
    clear4_untested<<<1, 32>>>((float4 *)rest);
}

void clear_own() {
    float *data;
    cudaMalloc(&data, 4096);
    if ((uintptr_t)(data + 2) % 16)
        return;
    clear4<<<1, 32>>>((float4 *)(data + 2));
}

void clear_or_stop() {
    float *data;
    cudaMalloc(&data, 4096);
    if ((uintptr_t)(data + 3) & 15)
        exit(1);
    clear4<<<1, 32>>>((float4 *)(data + 3));
}
