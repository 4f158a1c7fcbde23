// The first launch is told not to read.
__global__ void accumulate(float *v, bool first) { v[threadIdx.x] = first ? 1 : v[threadIdx.x] + 1; }
void run(int steps) {
    float *v;
    cudaMalloc(&v, 256);
    for (int t = 0; t < steps; t++)
        accumulate<<<1, 64>>>(v, t == 0);
}
