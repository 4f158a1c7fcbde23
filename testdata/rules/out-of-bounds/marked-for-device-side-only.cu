// On the device's side the constructor is for the device alone, and nvcc skips `run` there.
#ifdef __CUDA_ARCH__
#define EITHER_SIDE __device__
#else
#define EITHER_SIDE
#endif

struct Extent {
    int count;
    EITHER_SIDE Extent(int rows, int columns) : count(rows * columns) {}
};

__global__ void clear(float *data) { data[threadIdx.x] = 0; } // want out-of-bounds

void run() {
    Extent extent(4, 8);
    float *data;
    cudaMalloc(&data, extent.count * sizeof(float));
    clear<<<1, 64>>>(data);
}
