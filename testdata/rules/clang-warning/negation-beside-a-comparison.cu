__global__ void classify(const int *labels, int *out) {
    int label = labels[threadIdx.x];
    out[2 * threadIdx.x] = !(label & 7) == 0;
    out[2 * threadIdx.x + 1] = !label == 3; // want clang-warning
}
