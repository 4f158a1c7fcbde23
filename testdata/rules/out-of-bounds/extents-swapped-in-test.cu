__global__ void heat_nearby(const float *field, float *out, int cells, int down, int across, int reach) {
    for (int c = blockIdx.x * blockDim.x + threadIdx.x; c < cells; c += blockDim.x * gridDim.x) {
        int x0 = c % across, y0 = c / across % down, layer = c / across / down;
        float sum = 0;
        for (int y = y0 - reach; y <= y0 + reach; y++)
            for (int x = x0 - reach; x <= x0 + reach; x++)
                if (x >= 0 && y >= 0 && x < down && y < across)
                    sum += field[(layer * down + y) * across + x]; // want out-of-bounds
        out[c] = sum;
    }
}

void smooth(const float *field, float *out, int layers, int down, int across, int reach) {
    int cells = layers * down * across;
    heat_nearby<<<(cells + 255) / 256, 256>>>(field, out, cells, down, across, reach);
}
