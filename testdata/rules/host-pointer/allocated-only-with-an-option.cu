// The whole file waits for one macro. With that alone, the other option is off.
#ifdef USE_GPU
__global__ void step(float *speeds) { speeds[threadIdx.x] = 1; }
__global__ void correct(float *errors) { errors[threadIdx.x] = 0; }

void advance() {
    float *speeds, *errors;
#ifdef CORRECTION
    cudaMalloc(&errors, 32 * sizeof(float));
    cudaMalloc(&speeds, 32 * sizeof(float));
    correct<<<1, 32>>>(errors);
#endif
    step<<<1, 32>>>(speeds); // want host-pointer
}
#endif
