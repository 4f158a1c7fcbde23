// Spare threads read the last element, and store nothing.
__global__ void twice(float *v) {
    float own = v[min(threadIdx.x, 49u)];
    if (threadIdx.x < 50)
        v[threadIdx.x] = 2 * own;
}
void run(float *v) { twice<<<1, 64>>>(v); }
