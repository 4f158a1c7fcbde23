// Only kernels of other files call `first`.
struct Table {
    float *values;
    explicit Table(int count) { cudaMalloc(&values, count * sizeof(float)); }
    __host__ __device__ float first() const { return values[0]; }
};
