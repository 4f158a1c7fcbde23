// What the rule's exemptions hide.
__global__ void third_mode(float *out, const float *in, int mode) {
    float value;
    if (mode == 0)
        value = in[0];
    else if (mode == 1)
        value = in[1];
    out[threadIdx.x] = value; // miss uninitialized-read
}

__global__ void all_infinite(int *out, const float *in) {
    int best;
    if (in[threadIdx.x] < 1e30f)
        best = 1;
    out[threadIdx.x] = best; // miss uninitialized-read
}

template <int CHANNELS> __global__ void launched_elsewhere(int *out) {
    int alpha;
    atomicAdd(out, alpha); // miss uninitialized-read
}
template __global__ void launched_elsewhere<3>(int *);

__global__ void clear(float *out) { out[threadIdx.x] = 0; }
bool can_open(const char *path);

void run(float *out, int *best, const float *in, int mode) {
    third_mode<<<1, 32>>>(out, in, mode);
    all_infinite<<<1, 32>>>(best, in);
}

void file_is_missing(float *out, const char *path) {
    int width;
    if (can_open(path))
        width = 128;
    clear<<<1, width>>>(out); // miss uninitialized-read
}
