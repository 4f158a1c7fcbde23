__global__ void clear(float *a, int height, int width, int depth, int count) {
    int i = (blockIdx.y * gridDim.x + blockIdx.x) * blockDim.x + threadIdx.x;
    if (i < height * width * depth * count)
        a[i] = 0;
}

static bool choose_shape(const int &n, int &threads, int &columns, int &rows) {
    columns = (n + 511) / 512;
    if (columns == 1) {
        threads = n;
        rows = 1;
    } else {
        threads = 512;
        if (columns <= 65535) {
            rows = 1;
        } else {
            rows = (columns + 65534) / 65535;
            columns = 65535;
            if (rows > 65535)
                return false;
        }
    }
    return true;
}

void clear_all(float *a, int height, int width, int depth, int count) {
    int threads, columns, rows;
    if (choose_shape(height * width * depth * count, threads, columns, rows))
        clear<<<dim3(columns, rows), threads>>>(a, height, width, depth, count);
}
