// A static work array is adjusted on every call.
__global__ void fill(float *w) { w[threadIdx.x + 1] = 0; }
void solve() {
    static float *work = nullptr;
    if (!work)
        cudaMalloc(&work, 64 * sizeof(float));
    --work;
    fill<<<1, 64>>>(work); // want pointer-drift
}
int main() {
    solve();
    solve();
}
