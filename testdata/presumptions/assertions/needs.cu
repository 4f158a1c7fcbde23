__global__ void pick(float *table, int slot) {
    assert(slot >= 0 && slot < 8);
    table[slot] = 0;
}
void run(int slot) {
    float *table;
    cudaMalloc(&table, 8 * sizeof(float));
    pick<<<1, 1>>>(table, slot);
}
