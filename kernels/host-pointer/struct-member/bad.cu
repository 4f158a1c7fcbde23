// Evaluates a polynomial at x = 0, 1, 2 and so on.
#include "../../check.h"

const int POINTS = 32, TERMS = 4;

struct Polynomial {
    int terms;
    int *coefficients; // highest power first
};

__host__ __device__ int evaluate(Polynomial p, int x) {
    int y = 0;
    for (int k = 0; k < p.terms; k++)
        y = y * x + p.coefficients[k];
    return y;
}

__global__ void tabulate(Polynomial p, int *values) {
    values[threadIdx.x] = evaluate(p, threadIdx.x);
}

int main() {
    size_t bytes = TERMS * sizeof(int);
    Polynomial cubic = {TERMS, (int *)malloc(bytes)};
    for (int k = 0; k < TERMS; k++)
        cubic.coefficients[k] = k + 2;
    int got[POINTS], want[POINTS];
    for (int x = 0; x < POINTS; x++)
        want[x] = evaluate(cubic, x);

    int *values;
    CHECK(cudaMalloc(&values, sizeof got));
    Polynomial copy = cubic; // copies the pointer, and not what it points to
    tabulate<<<1, POINTS>>>(copy, values);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(got, values, sizeof got, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(values));
    free(cubic.coefficients);
    return compare(got, want, POINTS);
}
