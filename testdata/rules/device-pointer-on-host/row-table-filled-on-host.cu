// The host stores into a device table.
int main() {
    float **rows, *cells;
    cudaMalloc(&rows, 8 * sizeof(float *));
    cudaMalloc(&cells, 8 * 64 * sizeof(float));
    for (int r = 0; r < 8; r++)
        rows[r] = cells + r * 64; // want device-pointer-on-host
}
