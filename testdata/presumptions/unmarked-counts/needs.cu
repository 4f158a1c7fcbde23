__device__ int push(int *queue, int *length, const int *capacity, int item) {
    int slot = atomicAdd(length, 1);
    if (slot >= *capacity)
        return -1;
    queue[slot] = item;
    return slot;
}

__global__ void enqueue(int *queue, int *length, const int *capacity, int *pushed) {
    if (push(queue, length, capacity, threadIdx.x) != -1)
        atomicAdd(pushed, 1);
}
