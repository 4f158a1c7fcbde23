// With one group to a block, the data never calls for the next scale.
__global__ void scale(const int *group_ends, const float *scales, float *out) {
    float own[1] = {scales[blockIdx.x]};
    int group = 0;
    if (group_ends[blockIdx.x] == 0)
        group++, out[blockIdx.x] = own[group];
}
void run(const int *ends, const float *scales, float *out) { scale<<<4, 1>>>(ends, scales, out); }
