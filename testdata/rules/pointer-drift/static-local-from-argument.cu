// An f2c offset is applied to a static local with a run-time initialiser, so the second call drifts.
__global__ void col(float *a) { a[threadIdx.x + 1] = 1; }
static void sweep(float *work) {
    static float *a = work;
    --a;
    col<<<1, 64>>>(a); // want pointer-drift
}
int main() { float *work; cudaMalloc(&work, 256); sweep(work); sweep(work); }
