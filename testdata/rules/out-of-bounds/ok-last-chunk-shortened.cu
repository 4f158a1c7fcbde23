// The host shortens the last chunk.
#include <algorithm>
__global__ void fill(float *v, int n) {
    if (threadIdx.x < n)
        v[threadIdx.x] = 0;
}
void run(int n) {
    float *v;
    cudaMalloc(&v, n * sizeof(float));
    for (int done = 0; done < n; done += 256)
        fill<<<1, 256>>>(v + done, std::min(256, n - done));
}
