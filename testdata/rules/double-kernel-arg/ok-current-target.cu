// Doubles cross freely on a current GPU.
__constant__ double scale;
__global__ void stretch(double2 *p) { p[threadIdx.x].x *= scale; }
void run(double2 *p, double by) {
    cudaMemcpyToSymbol(scale, &by, sizeof by);
    stretch<<<1, 64>>>(p);
}
