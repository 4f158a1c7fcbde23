// Only the reading with ENERGY has a kernel to check, so it is the only one of this file.
#ifdef ENERGY
__global__ void clearFields(float *fields, int cells) {
    for (int field = 0; field < 6; field++)
        fields[field * cells + threadIdx.x] = 0;
}
#endif
