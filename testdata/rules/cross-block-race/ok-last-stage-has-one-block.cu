int blocks_for_stage();
int grid_for_stage();
__global__ void finish(const int *in, int *total, int *partials, int blocks) {
    if (threadIdx.x == 0 && blocks == 1)
        *total = in[blockIdx.x];
    else if (threadIdx.x == 0)
        partials[blockIdx.x] = in[blockIdx.x];
}
void run(const int *in, int *total, int *partials) {
    finish<<<grid_for_stage(), 32>>>(in, total, partials, blocks_for_stage());
}
