// OpenACC and OpenMP's `target` run a statement on the GPU.
float *allocate() {
    float *a;
    cudaMalloc(&a, 64 * sizeof(float));
    return a;
}
void with_openacc() {
    float *a = allocate();
#pragma acc parallel loop \
    deviceptr(a)
    for (int i = 0; i < 64; i++)
        a[i] = i;
}
void with_openmp_target() {
    float *a = allocate();
#pragma omp target is_device_ptr(a)
    {
        a[0] = 1;
    }
}
void with_host_threads() {
    float *a = allocate();
#pragma omp parallel for
    for (int i = 0; i < 64; i++)
        a[i] = 0; // want device-pointer-on-host
}
