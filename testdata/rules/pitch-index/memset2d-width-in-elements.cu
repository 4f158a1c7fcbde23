// cudaMemset2D clears a quarter of each row.
void run(int w, int h) {
    int *cells;
    size_t pitch;
    cudaMallocPitch(&cells, &pitch, w * sizeof(int), h);
    cudaMemset2D(cells, pitch, 0, w, h); // want pitch-index
}
