// The real part's atomic shows that threads meet at the index.
__global__ void spread(const int *target, const float2 *value, float2 *sum) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float2 add = value[i], *to = sum + target[i];
    if (add.x != 0) atomicAdd(&to->x, add.x);
    if (add.y != 0) atomicAdd(&to->y, add.y);
}
