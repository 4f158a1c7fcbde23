// The rows have enough ghost cells for the spare threads.
__global__ void bump(float *a, int w) { a[blockIdx.y * (w + 4) + blockIdx.x * 16 + threadIdx.x] += 1; }
void run(float *a) { bump<<<dim3((30 + 15) / 16, 8), 16>>>(a, 30); }
