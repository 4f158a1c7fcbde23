struct Image {
    float *cells;
    int gpu;
};

__global__ void scale(float *x) { x[threadIdx.x] *= 2; }

static Image make_image(int gpu) {
    int before;
    cudaGetDevice(&before);
    cudaSetDevice(gpu);
    Image image = {nullptr, gpu};
    cudaMalloc(&image.cells, 64 * sizeof(float));
    cudaMemset(image.cells, 0, 64 * sizeof(float));
    cudaSetDevice(before);
    return image;
}

Image blank_like(const Image &image) { return make_image(image.gpu); }
Image mask_like(const Image &image) { return make_image(image.gpu); }

// Nothing here selects a device for a launch, so the caller must.
void brighten(const Image &image) { scale<<<1, 64>>>(image.cells); }
