// Particles that lie close together fall into one cell.
__global__ void deposit(const float2 *at, float *charge, float spacing, int columns, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    int cell = (int)floorf(at[i].y / spacing) * columns + (int)floorf(at[i].x / spacing);
    charge[cell] += 1.0f; // want cross-block-race
}
