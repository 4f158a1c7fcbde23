// A file is read straight into device memory.
#include <stdio.h>
float *load(FILE *file, size_t n) {
    float *v;
    cudaMalloc(&v, n * sizeof(float));
    return fread(v, sizeof(float), n, file) == n ? v : nullptr; // want device-pointer-on-host
}
