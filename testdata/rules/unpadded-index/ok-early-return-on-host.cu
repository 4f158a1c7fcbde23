// An early return sends odd widths elsewhere.
__global__ void bump(float *a, int w) { a[blockIdx.y * w + blockIdx.x * 32 + threadIdx.x] += 1; }
bool run(float *a, int w, int h) {
    if (w & 31)
        return false;
    bump<<<dim3((w + 31) / 32, h), 32>>>(a, w);
    return true;
}
