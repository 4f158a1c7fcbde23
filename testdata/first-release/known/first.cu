#include <fill.cuh>
int main() {
    float *first, *spare;
    cudaMalloc(&first, COUNT * sizeof(float));
    cudaMalloc(&spare, COUNT * sizeof(float));
    fill<<<4, 256>>>(first, spare);
}
