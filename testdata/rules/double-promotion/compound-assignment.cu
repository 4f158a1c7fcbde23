// A compound assignment widens its left side.
// flags: --enable=double-promotion
__device__ float damped(float x) {
    x *= 0.99; // want double-promotion
    return x;
}
__global__ void damp(float *v) { v[threadIdx.x] = damped(v[threadIdx.x]); }
