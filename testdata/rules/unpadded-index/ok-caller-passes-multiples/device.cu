// The wrapper rounds up with no guard, but its only caller passes a multiple.
__global__ void bump(float *a, int w) { a[blockIdx.y * w + blockIdx.x * 32 + threadIdx.x] += 1; }
void bump_all(float *a, int w, int h) { bump<<<dim3((w + 31) / 32, h), 32>>>(a, w); }
