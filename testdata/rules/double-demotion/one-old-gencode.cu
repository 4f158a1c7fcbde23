// One target of several is too old.
// flags: -gencode arch=compute_20,code=sm_20 -gencode arch=compute_11,code=sm_11
__global__ void square(float *v) {
    double x = v[threadIdx.x]; // want double-demotion
    v[threadIdx.x] = x * x;
}
void run(float *v) { square<<<1, 64>>>(v); }
