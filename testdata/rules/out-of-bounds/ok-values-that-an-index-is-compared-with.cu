__global__ void checked_once(const int *ids, float *a, float *b) {
    int j = ids[threadIdx.x];
    if (j >= 0) atomicAdd(&a[j], 1);
    if (j >= 0) atomicAdd(&b[j], 1);
}

__global__ void checked_late(const int *ids, const float *table, float *out, int width) {
    int j = ids[blockIdx.x];
    float x = j == -1 ? 0 : table[j * width + threadIdx.x];
    out[blockIdx.x * width + threadIdx.x] = j == -1 ? 0 : x;
}

__global__ void not_local(const unsigned *tags, const float *mass, float *out) {
    unsigned j = tags[threadIdx.x];
    float m = j == 0xffffffffu ? 0 : mass[j];
    if (j != 0xffffffffu) out[threadIdx.x] = m;
}

// The mask may say which indices are valid.
__global__ void masked(const int *ids, const bool *valid, float *a, float *b) {
    int j = ids[threadIdx.x];
    if (j >= 0) atomicAdd(&a[j], 1);
    if (valid[threadIdx.x]) atomicAdd(&b[j], 1);
}

__global__ void append(int *list, int *count, int capacity) {
    int slot = atomicAdd(count, 1);
    if (slot < capacity) list[slot] = threadIdx.x;
}
void run_append(int *count, int capacity) {
    int *list;
    cudaMalloc(&list, capacity * sizeof(int));
    append<<<1, 256>>>(list, count, capacity);
}
