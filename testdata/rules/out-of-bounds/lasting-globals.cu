// One function allocates and uploads the sizes; another launches.
struct Shape { int rows, cols; };
__constant__ Shape shape;
static float *field;
static int rows, cols;
__global__ void clear(float *a) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < shape.rows * shape.cols) a[i] = 0; // want out-of-bounds
}
void set_up(int height, int width) {
    rows = height;
    cols = width;
    Shape both = {height, width};
    cudaMemcpyToSymbol(shape, &both, sizeof both);
    cudaMalloc(&field, (height - 1) * width * sizeof(float));
}
void step() { clear<<<(rows * cols + 255) / 256, 256>>>(field); }
