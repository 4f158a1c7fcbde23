// Static and dynamic shared memory pass the limit together.
__global__ void stage(float *out) {
    __shared__ float fixed[8192];
    extern __shared__ float extra[];
    fixed[threadIdx.x] = extra[threadIdx.x] = 1;
    out[threadIdx.x] = fixed[threadIdx.x];
}
void run(float *out) {
    stage<<<1, 256, 20000>>>(out); // want launch-config
}
