__device__ void add_to(float &total, float *parts, float x, int n) {
    total += x; // want uninitialized-read
    for (int k = 0; k < n; k++) parts[k] += x; // want uninitialized-read
}
__global__ void through_a_helper(const float *in, float *out, int n) {
    float total, parts[27];
    for (int j = 0; j < n; j++) add_to(total, parts, in[j], n);
    out[threadIdx.x] = total + parts[0];
}
__global__ void counts(const int *in, int *out, int n) {
    int count;
    for (int j = 0; j < n; j++)
        if (in[j] > 0) count++; // want uninitialized-read
    out[threadIdx.x] = count;
}
__global__ void set_in_the_first_pass(const float *in, const bool *starts, float *out, int n) {
    float sum, run, parts[8];
    for (int k = 0; k < n; k++) parts[k] = 0;
    for (int j = 0; j < n; j++) {
        if (j == 0) sum = in[j]; else sum += in[j];
        if (starts[j]) run = 0; else run += in[j];
        parts[j] += in[j];
    }
    out[threadIdx.x] = sum + run + parts[0];
}
