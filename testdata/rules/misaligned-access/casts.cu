#include <cstdint>
#include <cstring>
#include <cuda_fp16.h>

__global__ void shifted(const float *in, float4 *out) {
    out[threadIdx.x] = *(const float4 *)(in + 4 * threadIdx.x + 1); // want misaligned-access
}

__global__ void by_reference(float *data) {
    reinterpret_cast<float2 &>(data[3 * threadIdx.x]) = make_float2(0, 0); // want misaligned-access
}

__global__ void pixels(const unsigned char *rgb, unsigned *out, int width) {
    int at = blockIdx.x * width + threadIdx.x;
    out[at] = *(const unsigned *)(rgb + 3 * at); // want misaligned-access
}

__global__ void pixels_copied(const unsigned char *rgb, unsigned *out) {
    memcpy(&out[threadIdx.x], rgb + 3 * threadIdx.x, 4);
}

__global__ void counter_in_bytes(char *header) {
    atomicAdd((unsigned long long *)(header + 4), 1); // want misaligned-access
}

__global__ void members(const float *in, float *out) {
    float4 v = *(const float4 *)(in + 2 * threadIdx.x); // want misaligned-access
    out[threadIdx.x] = v.x + v.y + v.z + v.w;
}

// Two members make a load of eight bytes, and one needs no more than its own.
__global__ void few_members(const float *in, float *out) {
    const float4 *pair = (const float4 *)(in + 2 * threadIdx.x), *one = (const float4 *)(in + 1);
    out[threadIdx.x] = pair->x + pair->y + one->w;
}

__global__ void half_pairs(const __half *in, __half2 *out) {
    out[threadIdx.x] = *(const __half2 *)(in + threadIdx.x); // want misaligned-access
}

__global__ void half_pairs_stored(__half *out, __half2 value) {
    *(__half2 *)(out + 2 * threadIdx.x + 1) = value; // want misaligned-access
}

__global__ void cached(const int *in, int4 *out) {
    out[threadIdx.x] = __ldg((const int4 *)(in + 2) + threadIdx.x); // want misaligned-access
}

struct __attribute__((packed)) Header {
    char tag;
    int length, words[2];
};

__global__ void packed(const char *bytes, int *out) {
    const Header *header = (const Header *)bytes + threadIdx.x;
    out[threadIdx.x] = header->length + header->words[threadIdx.x % 2];
}

// Each record is three ints and a pointer.
__global__ void packed_table(const int *table, const int *kinds, float *out) {
    const int *record = table + 5 * kinds[threadIdx.x];
    out[threadIdx.x] = **(float *const *)(record + 3); // want misaligned-access
}

__global__ void triples(const float *in, float3 *out) {
    out[threadIdx.x] = ((const float3 *)(in + 1))[threadIdx.x];
}

// Where rows start is the caller's business.
__global__ void rows(const float *in, const int *starts, float4 *out, int stride, int offset) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[2 * i] = ((const float4 *)(in + blockIdx.x * stride + offset))[threadIdx.x];
    out[2 * i + 1] = *(const float4 *)(in + starts[threadIdx.x] + 1);
}
