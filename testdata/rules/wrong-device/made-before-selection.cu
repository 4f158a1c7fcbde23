struct Worker {
    cudaStream_t stream;
    float *cells;
    void open(int gpu);
    void open_rightly(int gpu);
};

void Worker::open(int gpu) {
    cudaStreamCreate(&stream); // want wrong-device
    cudaSetDevice(gpu);
    cudaMalloc(&cells, 256);
}

void Worker::open_rightly(int gpu) {
    cudaSetDevice(gpu);
    cudaStreamCreate(&stream);
    cudaMalloc(&cells, 256);
}
