// One block shifts global memory in place.
__global__ void shift(int *v) {
    v[threadIdx.x] = v[threadIdx.x + 1]; // want in-block-race
}
void run(int *v) { shift<<<1, 256>>>(v); }
