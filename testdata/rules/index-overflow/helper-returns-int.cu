// A helper computes a volume offset in int.
__device__ int offset(int x, int y, int z, int side) { return (z * side + y) * side + x; }
__global__ void clear(char *v, int side) {
    for (int x = threadIdx.x; x < side; x += blockDim.x)
        v[offset(x, blockIdx.x, blockIdx.y, side)] = 0; // want index-overflow
}
int main() {
    char *v;
    cudaMalloc(&v, 1500ull * 1500 * 1500);
    clear<<<dim3(1500, 1500), 256>>>(v, 1500);
}
