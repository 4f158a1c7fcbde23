// The vote does not need the value, so the compiler may put the read after it.
__global__ void rotate(int *cells) {
    int next = cells[(threadIdx.x + 1) % 32];
    int voters = __ballot_sync(0xffffffff, 1);
    cells[threadIdx.x] = next + voters; // miss in-block-race
}
void run(int *cells) { rotate<<<1, 32>>>(cells); }
