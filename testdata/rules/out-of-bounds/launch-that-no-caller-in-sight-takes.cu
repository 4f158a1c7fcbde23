__global__ void stage(float *out) {
    __shared__ float tile[32];
    tile[threadIdx.x] = out[threadIdx.x]; // want out-of-bounds
}

void run(float *out, int mode) {
    if (mode == 1)
        stage<<<1, 32>>>(out);
    else
        stage<<<1, 64>>>(out);
}

void runSmall(float *out) { run(out, 1); }

__global__ void stagePrivately(float *out) {
    __shared__ float tile[32];
    tile[threadIdx.x] = out[threadIdx.x];
}

// No other file can call this one.
static void runPrivately(float *out, int mode) {
    if (mode == 1)
        stagePrivately<<<1, 32>>>(out);
    else
        stagePrivately<<<1, 64>>>(out);
}

void runSmallPrivately(float *out) { runPrivately(out, 1); }
