// The grid is capped by min() but the kernel has no stride loop, so elements under its own guard are never reached.
#include <algorithm>
__global__ void one(int *v, int n) { int i = blockIdx.x * blockDim.x + threadIdx.x; if (i < n) v[i] = 1; }
int main() {
    const int n = 3000000;
    int *v; cudaMalloc(&v, n * 4);
    one<<<std::min((n + 255) / 256, 4096), 256>>>(v, n); // want launch-config
}
