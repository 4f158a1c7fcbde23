// A mirrored buffer carries its host half, unused.
struct Mirror { float *host, *device; };
__global__ void clear(Mirror m) { m.device[threadIdx.x] = 0; }
int main() {
    Mirror m = {new float[64], nullptr};
    cudaMalloc(&m.device, 64 * sizeof(float));
    clear<<<1, 64>>>(m);
}
