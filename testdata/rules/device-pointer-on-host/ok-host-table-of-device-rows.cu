// The table is on the host; only its entries point to the device.
#include <stdlib.h>
int main() {
    float **rows = (float **)malloc(8 * sizeof(float *));
    for (int r = 0; r < 8; r++)
        cudaMalloc(&rows[r], 256);
    for (int r = 0; r < 8; r++)
        cudaFree(rows[r]);
    free(rows);
}
