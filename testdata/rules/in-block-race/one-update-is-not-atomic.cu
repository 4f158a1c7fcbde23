// The atomics beside an update show that its index is contended.
__global__ void sumByGroup(const int *groups, const float2 *moves, float *x, float *y) {
    int group = groups[threadIdx.x];
    atomicAdd(&x[group], moves[threadIdx.x].x);
    y[group] += moves[threadIdx.x].y; // want in-block-race
}

__global__ void pairForces(const int *counts, const int *neighbours, float *x, float *y) {
    int own = threadIdx.x;
    for (int k = 0; k < counts[own]; k++) {
        int other = neighbours[own * 8 + k];
        x[own] += 1; // want in-block-race
        atomicAdd(&y[own], 1);
        atomicAdd(&x[other], -1);
        atomicAdd(&y[other], -1);
    }
}

// Here the atomic is about another index, and the thread's own element is in another buffer.
__global__ void countAndMark(const int *groups, const int *places, int *counts, int *visits) {
    atomicAdd(&counts[groups[threadIdx.x]], 1);
    visits[places[threadIdx.x]] += 1;
}

void run(const int *a, const int *b, const float2 *moves, float *x, float *y, int *c, int *d) {
    sumByGroup<<<1, 64>>>(a, moves, x, y);
    pairForces<<<1, 64>>>(a, b, x, y);
    countAndMark<<<1, 64>>>(a, b, c, d);
}
