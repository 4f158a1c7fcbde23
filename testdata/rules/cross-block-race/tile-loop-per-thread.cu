// Each thread covers four columns, and only the first is guarded.
__global__ void bump(float *a, int w) {
    int x = (blockIdx.x * blockDim.x + threadIdx.x) * 4;
    if (x >= w)
        return;
    for (int k = 0; k < 4; k++)
        a[blockIdx.y * w + x + k] += 1; // want cross-block-race
}
void run(float *a) { bump<<<dim3((250 + 127) / 128, 40), 32>>>(a, 250); }
