__global__ void fill(float *a, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) a[i] = 0; // miss out-of-bounds
}
// Some meshes have two cells.
struct Mesh {
    int cells;
    void clear() {
        float *a;
        cudaMalloc(&a, (cells < 4 ? 1 : cells) * sizeof(float));
        fill<<<(cells + 31) / 32, 32>>>(a, cells);
        cudaFree(a);
    }
};
void clear(Mesh &mesh) { mesh.clear(); }
