// Doubles stay on the host.
// flags: -arch=sm_10
static double step_for(int n) { return 1.0 / n; }
__global__ void ramp(float *v, float step) { v[threadIdx.x] = threadIdx.x * step; }
void run(float *v) { ramp<<<1, 64>>>(v, (float)step_for(64)); }
