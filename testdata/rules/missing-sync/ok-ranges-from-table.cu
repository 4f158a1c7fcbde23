// Two streams update one field, each in rows that unseen code chose.
__global__ void advance(float *field, int first_row) {
    field[(first_row + blockIdx.x) * 64 + threadIdx.x] *= 0.5f;
}
int halo_start();
int body_start();
void step(float *field) {
    cudaStream_t halo, body;
    cudaStreamCreate(&halo);
    cudaStreamCreate(&body);
    int halo_row = halo_start(), body_row = body_start();
    advance<<<4, 64, 0, halo>>>(field, halo_row);
    advance<<<4, 64, 0, body>>>(field, body_row);
}
