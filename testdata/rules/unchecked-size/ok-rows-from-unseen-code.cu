// flags: --enable=hardening
// The shape comes from another library, and its rows go along y.
struct Shape { long extent[2]; };
Shape shape_of(const float *image);

__global__ void clear(float *image, Shape shape) {
    long x = blockIdx.x * 32L + threadIdx.x, y = blockIdx.y * 8L + threadIdx.y;
    if (x < shape.extent[0] && y < shape.extent[1]) image[y * shape.extent[0] + x] = 0;
}

void run(float *image) {
    Shape shape = shape_of(image);
    if (shape.extent[0] <= 0 || shape.extent[1] <= 0 || shape.extent[1] > 8 * 65535) return;
    clear<<<dim3((shape.extent[0] + 31) / 32, (shape.extent[1] + 7) / 8), dim3(32, 8)>>>(image, shape);
}
