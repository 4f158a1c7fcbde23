// With an unknown number of blocks, passing one buffer twice may be a last pass of one block.
int blocks_for(int n);
__global__ void fold(const float *in, float *out) {
    float pair = in[2 * blockIdx.x] + in[2 * blockIdx.x + 1];
    out[blockIdx.x] = pair;
}
void run(float *sums, int n) { fold<<<blocks_for(n), 1>>>(sums, sums); }
