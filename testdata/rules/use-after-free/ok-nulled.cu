// Freeing null is harmless.
static void release(float *&v) {
    cudaFree(v);
    v = nullptr;
}
int main() {
    float *v;
    cudaMalloc(&v, 256);
    release(v);
    release(v);
}
