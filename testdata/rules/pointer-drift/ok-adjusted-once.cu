// The static pointer is adjusted only when it is allocated.
__global__ void fill(float *w) { w[threadIdx.x + 1] = 0; }
void solve() {
    static float *work = nullptr;
    if (!work) {
        cudaMalloc(&work, 64 * sizeof(float));
        --work;
    }
    fill<<<1, 64>>>(work);
}
int main() {
    for (int t = 0; t < 10; t++)
        solve();
}
