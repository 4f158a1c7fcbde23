__global__ void fill(int *out) {
    out[0] = FROM_DATABASE;
    out[1] = FROM_HOST_OPTIONS;
    out[2] = FROM_HEADER;
    out[3] = __CUDA_ARCH__;
}
