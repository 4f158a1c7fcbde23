__global__ void clearFields(float *fields, int cells);

void step() {
    int count = 5;
#ifdef ENERGY
    count++;
#endif
    float *fields;
    cudaMalloc(&fields, count * 32 * sizeof(float));
    clearFields<<<1, 32>>>(fields, 32);
}
