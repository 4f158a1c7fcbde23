#define TEN(x) x x x x x x x x x x
__device__ void mix(unsigned *state, int last) {
    TEN(TEN(state[0] = (state[0] << 5 | state[0] >> 27) ^ state[1]; state[1] += state[0];))
    state[last] ^= state[0]; // miss out-of-bounds
}
__global__ void hash(unsigned *out) {
    unsigned state[4] = {out[threadIdx.x], 1, 2, 3};
    TEN(TEN(mix(state, 2); mix(state, 3);))
    mix(state, 4);
    out[threadIdx.x] = state[0];
}
