void bump_all(float *a, int w, int h);
int main() {
    float *a;
    cudaMalloc(&a, 256 * 256 * sizeof(float));
    cudaMemset(a, 0, 256 * 256 * sizeof(float));
    bump_all(a, 256, 256);
}
