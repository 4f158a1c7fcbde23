__device__ float weight(float x); // in another file, with no barrier

__global__ void mirror(float *out) {
    __shared__ float cells[64];
    cells[threadIdx.x] = threadIdx.x; // miss in-block-race
    float scale = weight(threadIdx.x);
    out[threadIdx.x] = cells[63 - threadIdx.x] * scale;
}
void run(float *out) { mirror<<<1, 64>>>(out); }
