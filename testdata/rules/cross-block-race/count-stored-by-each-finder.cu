__global__ void collect(const float *score, int *count, int *found) {
    int i = blockIdx.x;
    if (score[i] > 0.5f) {
        int slot = atomicAdd(count, 1);
        found[0] = slot + 1; // want cross-block-race
        found[1 + slot] = i;
    }
}
void run(const float *score, int *count, int *found) { collect<<<64, 1>>>(score, count, found); }
