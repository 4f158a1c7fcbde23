__global__ void clearFields(float *fields, int cells);
__global__ void addEnergy(float *fields);

void step() {
    int count = 5;
#ifdef ENERGY
    count++;
#endif
    float *fields;
    cudaMalloc(&fields, count * 32 * sizeof(float));
    clearFields<<<1, 32>>>(fields, 32);
#ifdef ENERGY
    addEnergy<<<1, 32>>>(fields);
#endif
}
