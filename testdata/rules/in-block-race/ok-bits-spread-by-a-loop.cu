// Each bit of threadIdx.y goes to a place of its own, though only the first is in the first step.
__constant__ unsigned place[5];

__global__ void gate(const double *in, double *state) {
    size_t basis = (size_t)threadIdx.x << 32;
    for (int bit = 0; bit < 5; bit++) basis += ((size_t)1 << place[bit]) * (threadIdx.y >> bit & 1);
    state[basis] = in[threadIdx.y];
}

void run(const double *in, double *state) { gate<<<1, dim3(16, 32)>>>(in, state); }
