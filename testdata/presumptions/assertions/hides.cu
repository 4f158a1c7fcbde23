__global__ void pick(float *table, int slot) {
    assert(slot >= 0 && slot < 8);
    table[slot] = 0; // miss out-of-bounds
}
int main(int, char **argv) {
    float *table;
    cudaMalloc(&table, 8 * sizeof(float));
    pick<<<1, 1>>>(table, atoi(argv[1]));
}
