// A cast selects the double form of a math function.
// flags: -arch=sm_11
__global__ void roots(float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = sqrt((double)i); // want double-demotion
}
void run(float *out) { roots<<<4, 64>>>(out); }
