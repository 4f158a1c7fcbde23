// The guard tests the flat index, not the column.
__global__ void bump(float *a, int w, int h) {
    int i = (blockIdx.y * 16 + threadIdx.y) * w + blockIdx.x * 16 + threadIdx.x;
    if (i < w * h)
        a[i] += 1; // want unpadded-index
}
void run(float *a) { bump<<<dim3((100 + 15) / 16, (60 + 15) / 16), dim3(16, 16)>>>(a, 100, 60); }
