struct Shape {
    int extents[4];
    __host__ __device__ int elements() const {
        return extents[0] * extents[1] * extents[2] * extents[3];
    }
};
Shape shapeOf(const float *);

__global__ void clearPasses(float *out, Shape shape) {
    for (int first = 0; first < shape.elements(); first += blockDim.x * gridDim.x)
        out[first + blockDim.x * blockIdx.x + threadIdx.x] = 0; // want out-of-bounds
}

__global__ void clearTested(float *out, Shape shape) {
    for (int first = 0; first < shape.elements(); first += blockDim.x * gridDim.x) {
        int i = first + blockDim.x * blockIdx.x + threadIdx.x;
        if (i < shape.elements())
            out[i] = 0;
    }
}

__global__ void clearWhole(float *out, Shape shape) {
    for (int first = 0; first < shape.elements(); first += blockDim.x * gridDim.x)
        out[first + blockDim.x * blockIdx.x + threadIdx.x] = 0;
}

void clear(float *a, float *b, float *c) {
    Shape shape = shapeOf(a);
    int blocks = (shape.elements() + 255) / 256;
    clearPasses<<<blocks, 256>>>(a, shape);
    clearTested<<<blocks, 256>>>(b, shape);
    clearWhole<<<shape.elements() / 256, 256>>>(c, shape);
}
