// The second kernel is launched so that it may start while the first still runs.
#include "../../check.h"

const int WIDTH = 128;

__global__ void add_slowly(int *values) {
    cudaTriggerProgrammaticLaunchCompletion();
    for (int i = 0; i < 50; i++)
        __nanosleep(1000000);
    values[threadIdx.x] += 1000;
}

__global__ void twice(const int *values, int *out) {
    // Nothing waits for add_slowly.
    out[threadIdx.x] = 2 * values[threadIdx.x];
}

void run(int *values, int *out) {
    // Loading a kernel at its first launch would wait for the one before it.
    twice<<<1, WIDTH>>>(values, out);
    add_slowly<<<1, WIDTH>>>(values);
    cudaLaunchAttribute overlap = {};
    overlap.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    overlap.val.programmaticStreamSerializationAllowed = 1;
    cudaLaunchConfig_t config = {dim3(1), dim3(WIDTH), 0, 0, &overlap, 1};
    CHECK(cudaLaunchKernelEx(&config, twice, values, out));
}

int main() {
    static int values[WIDTH], got[WIDTH], want[WIDTH];
    for (int i = 0; i < WIDTH; i++)
        values[i] = i + 1;
    for (int i = 0; i < WIDTH; i++)
        want[i] = 2 * (i + 1001);
    int *in, *out;
    CHECK(cudaMalloc(&in, sizeof values));
    CHECK(cudaMalloc(&out, sizeof got));
    CHECK(cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice));
    run(in, out);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(in));
    CHECK(cudaFree(out));
    return compare(got, want, WIDTH);
}
