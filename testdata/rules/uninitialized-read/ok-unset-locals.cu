__global__ void same_test(float *out, const float *in) {
    float value;
    if (threadIdx.x < 64)
        value = in[threadIdx.x];
    __syncthreads();
    if (threadIdx.x < 64)
        out[threadIdx.x] = value;
}

__global__ void cached(float *out, const int *keys, const float *table, int n) {
    int last = -1;
    float entry;
    for (int k = 0; k < n; k++) {
        if (keys[k] != last)
            entry = table[keys[k]];
        last = keys[k];
        out[k * 128 + threadIdx.x] = entry;
    }
}

__global__ void two_modes(float *out, const float *in, int mode) {
    float value;
    if (mode == 0)
        value = in[0];
    else if (mode == 1)
        value = in[1];
    out[threadIdx.x] = value;
}

__global__ void nearest(int *out, const float *in) {
    int best;
    float least = 1e30f;
    for (int k = 0; k < 4; k++)
        if (in[k] < least)
            least = in[k], best = k;
    out[threadIdx.x] = best;
}

__global__ void two_flags(float *out, const float *in, bool loads, bool stores) {
    float value;
    if (loads)
        value = in[0];
    if (stores)
        out[threadIdx.x] = value;
}

__global__ void differences(float *out, const float *in, int n) {
    float previous;
    bool has_previous = false;
    for (int k = 0; k < n; k++) {
        if (in[k] > 0) {
            if (has_previous)
                out[k * 128 + threadIdx.x] = in[k] - previous;
            previous = in[k];
            has_previous = true;
        }
    }
}

__global__ void stronger_test(float *out, const float *in) {
    float value, x = in[threadIdx.x];
    if (x > 0)
        value = x;
    if (x > 1)
        out[threadIdx.x] = value;
}

void run(float *out, int *keys, const float *in, int n, bool loads, bool stores) {
    same_test<<<1, 128>>>(out, in);
    cached<<<1, 128>>>(out, keys, in, n);
    two_modes<<<1, 128>>>(out, in, n);
    nearest<<<1, 128>>>(keys, in);
    two_flags<<<1, 128>>>(out, in, loads, stores);
    differences<<<1, 128>>>(out, in, n);
    stronger_test<<<1, 128>>>(out, in);
}
