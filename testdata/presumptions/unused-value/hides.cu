// Spare threads pass on the last element, which may have been doubled already.
__global__ void twice(float *v, float *before) {
    float own = before[threadIdx.x] = v[min(threadIdx.x, 49u)];
    if (threadIdx.x < 50)
        v[threadIdx.x] = 2 * own; // miss in-block-race
}
void run(float *v, float *before) { twice<<<1, 64>>>(v, before); }
