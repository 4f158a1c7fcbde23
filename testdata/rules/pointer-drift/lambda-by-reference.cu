// A lambda adjusts a pointer that it captured by reference.
__global__ void fill(float *x) { x[threadIdx.x + 1] = 0; }
int main() {
    float *x;
    cudaMalloc(&x, 64 * sizeof(float));
    auto step = [&] {
        x -= 1;
        fill<<<1, 64>>>(x); // want pointer-drift
    };
    step();
    step();
}
