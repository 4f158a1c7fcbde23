// Host code of another file calls `first`.
struct Table {
    float *values;
    explicit Table(int count) { cudaMalloc(&values, count * sizeof(float)); }
    __host__ __device__ float first() const { return values[0]; } // miss device-pointer-on-host
};
