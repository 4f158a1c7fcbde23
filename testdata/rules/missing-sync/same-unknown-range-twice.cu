// Whatever the row is, both streams are given it.
__global__ void advance(float *field, int first_row) {
    field[(first_row + blockIdx.x) * 64 + threadIdx.x] *= 0.5f;
}
int halo_start();
void step(float *field) {
    cudaStream_t halo, body;
    cudaStreamCreate(&halo);
    cudaStreamCreate(&body);
    int row = halo_start();
    advance<<<4, 64, 0, halo>>>(field, row);
    advance<<<4, 64, 0, body>>>(field, row); // want missing-sync
}
