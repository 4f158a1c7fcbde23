__global__ void pop(const int *stack, int *top, int *items) {
    int slot = atomicSub(top, 1);
    int item = stack[slot]; // miss out-of-bounds
    if (slot != -1)
        items[blockIdx.x * blockDim.x + threadIdx.x] = item;
}
