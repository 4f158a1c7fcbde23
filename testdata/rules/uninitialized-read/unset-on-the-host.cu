struct Scaling {
    int count;
    float gain;
};

__global__ void fill(float *out, Scaling scaling) {
    if (threadIdx.x < scaling.count)
        out[threadIdx.x] = scaling.gain; // want uninitialized-read
}
__global__ void count_only(float *out, Scaling scaling) { out[threadIdx.x] = scaling.count; }
__global__ void clear(float *out) { out[threadIdx.x] = 0; }

void forgets_a_member(float *out, int n) {
    Scaling scaling;
    scaling.count = n;
    count_only<<<1, 128>>>(out, scaling);
    fill<<<1, 128>>>(out, scaling);
}

void ladder_ends_early(float *out, int n) {
    int threads;
    if (n <= 64)
        threads = 64;
    else if (n <= 256)
        threads = 256;
    clear<<<1, threads>>>(out); // want uninitialized-read
}

void forgets_the_size(float **out) {
    size_t bytes;
    cudaMalloc(out, bytes); // want uninitialized-read
}

void asks_the_runtime(float *out) {
    int blocks, threads;
    cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, clear);
    clear<<<1, threads>>>(out);
}

bool can_open(const char *path);
static void read_width(const char *path, int *width) {
    if (can_open(path))
        *width = 128;
}

void trusts_the_file(float *out, const char *path) {
    int width;
    read_width(path, &width);
    clear<<<1, width>>>(out);
}
