// The size comes to zero, as the value does, but the two are not swapped.
void clear(short *lists, int count) { cudaMemset(lists, 0, count / 64 * sizeof(short)); }
void run() {
    short *lists;
    cudaMalloc(&lists, 256);
    clear(lists, 10);
}
