#include <fill.cuh>
int main() {
    float *second, *spare;
    cudaMalloc(&second, COUNT * sizeof(float));
    cudaMalloc(&spare, COUNT * sizeof(float));
    fill<<<8, 256>>>(second, spare);
}
