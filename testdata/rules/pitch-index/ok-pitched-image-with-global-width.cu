// flags: --disable=incomplete-analysis
#include <stdlib.h>
#include <widgets/frame.h> // absent on purpose; it defines `struct Frame { int left, top; };`

int columns, rows;
uchar4 *picture;
size_t picture_pitch;
Frame selection;

__global__ void halve(uchar4 *pixels, int stride, int columns, int rows) {
    int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 8 + threadIdx.y;
    if (x < columns && y < rows)
        pixels[y * stride + x].x /= 2;
}

int main(int argc, char **argv) {
    columns = argc > 1 ? atoi(argv[1]) : 300;
    rows = argc > 2 ? atoi(argv[2]) : 200;
    cudaMallocPitch(&picture, &picture_pitch, columns * sizeof(uchar4), rows);
    cudaMemset2D(picture, picture_pitch, 8, columns * sizeof(uchar4), rows);
    selection.left = columns / 10;
    selection.top = rows / 10;
    dim3 grid((columns + 31) / 32, (rows + 7) / 8);
    halve<<<grid, dim3(32, 8)>>>(picture, (int)picture_pitch / 4, columns, rows);
    return cudaDeviceSynchronize();
}
