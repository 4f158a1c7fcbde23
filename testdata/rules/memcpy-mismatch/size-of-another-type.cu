// The members' types have changed, and the sizes have not.
struct Short3 { short x, y, z; };
struct Short4 { short x, y, z, w; };

struct Volume {
    Short4 *corners;
    double *weights;
    float4 *colours;
    long long *pairs;

    Volume(int n) {
        cudaMalloc(&corners, 4096 * sizeof(Short3)); // want memcpy-mismatch
        size_t bytes = sizeof(float) * n;
        cudaMalloc((void **)&weights, bytes); // want memcpy-mismatch
        cudaMalloc(&colours, n * sizeof(float));
        cudaMalloc(&pairs, 2 * n * sizeof(int));
    }
};

void reload(size_t *counts, double *to, const double *from, int n) {
    cudaMemset(counts, 0, n * sizeof(int)); // want memcpy-mismatch
    cudaMemcpy(to, from, n * sizeof(float), cudaMemcpyHostToDevice); // want memcpy-mismatch
}

// The host's side says what is copied.
void reuse(double *scratch, const float *from, int n) {
    cudaMemcpy(scratch, from, n * sizeof(float), cudaMemcpyHostToDevice);
}
