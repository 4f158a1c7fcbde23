__global__ void shift(float *x, const float *bias) { x[threadIdx.x] += bias[threadIdx.x]; }
__global__ void shift_if_given(float *x, const float *bias) {
    if (bias)
        x[threadIdx.x] += bias[threadIdx.x];
}
__global__ void shift_if_told(float *x, const float *bias, int mode) {
    if (mode == 2)
        x[threadIdx.x] += bias[threadIdx.x];
}

void always_null(float *x, int mode) {
    float *bias = nullptr;
    shift<<<1, 64>>>(x, bias); // want host-pointer
    shift_if_given<<<1, 64>>>(x, bias);
    shift_if_told<<<1, 64>>>(x, bias, mode);
}

void null_without_option(float *x, bool has_bias, int mode) {
    float *bias = nullptr;
    if (has_bias) {
        cudaMalloc(&bias, 256);
        cudaMemset(bias, 0, 256);
    }
    shift<<<1, 64>>>(x, bias); // want host-pointer
    shift_if_given<<<1, 64>>>(x, bias);
    shift_if_told<<<1, 64>>>(x, bias, mode);
    shift_if_told<<<1, 64>>>(x, bias, has_bias ? 2 : 0);
    if (has_bias)
        shift<<<1, 64>>>(x, bias);
}

void never_set(float *x) {
    float *bias;
    shift<<<1, 64>>>(x, bias); // want host-pointer
    shift_if_told<<<1, 64>>>(x, bias, 0);
}

void provide(float **);

void set_out_of_sight(float *x) {
    float *bias;
    provide(&bias);
    shift<<<1, 64>>>(x, bias);
}
