// std::accumulate reads managed memory straight after the launch.
#include <numeric>
__global__ void produce(int *v) { v[threadIdx.x] = 1; }
int main() {
    int *v;
    cudaMallocManaged(&v, 256);
    produce<<<1, 64>>>(v);
    return std::accumulate(v, v + 64, 0); // want missing-sync
}
