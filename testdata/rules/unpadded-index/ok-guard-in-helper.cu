// The guard is a helper's result.
__device__ bool inside(int2 p, int2 size) { return p.x < size.x && p.y < size.y; }
__global__ void bump(float *a, int2 size) {
    int2 p = make_int2(blockIdx.x * 16 + threadIdx.x, blockIdx.y * 16 + threadIdx.y);
    if (!inside(p, size))
        return;
    a[p.y * size.x + p.x] += 1;
}
void run(float *a, int w, int h) { bump<<<dim3((w + 15) / 16, (h + 15) / 16), dim3(16, 16)>>>(a, make_int2(w, h)); }
