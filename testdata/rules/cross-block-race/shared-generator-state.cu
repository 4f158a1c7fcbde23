// All blocks advance the same per-lane generator states.
struct Generator {
    unsigned state;
    __device__ unsigned next() {
        return state = state * 1664525u + 1013904223u; // want cross-block-race
    }
};
__global__ void draw(Generator *generators, unsigned *out) {
    out[blockIdx.x * blockDim.x + threadIdx.x] = generators[threadIdx.x].next();
}
void run(Generator *generators, unsigned *out) { draw<<<32, 64>>>(generators, out); }
