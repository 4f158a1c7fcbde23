__global__ void lower_half(float *out, const float *in) {
    float value;
    if (threadIdx.x < 64)
        value = in[threadIdx.x];
    out[threadIdx.x] = 2 * value; // want uninitialized-read
}

__global__ void largest(float *out, const float *in, int n) {
    float most;
    for (int k = 0; k < n; k++)
        if (in[k] > most)
            most = in[k];
    out[threadIdx.x] = most; // want uninitialized-read
}

__global__ void weighted(float *out, const float *in, const float *weights, int n) {
    float weight, sum = 0;
    if (weights)
        weight = weights[0];
    for (int k = 0; k < n; k++)
        sum += weight * in[k];
    out[threadIdx.x] = sum; // want uninitialized-read
}

// The cache starts at a valid key.
__global__ void cached(float *out, const int *keys, const float *table, int n) {
    int last = 0;
    float entry;
    for (int k = 0; k < n; k++) {
        if (keys[k] != last)
            entry = table[keys[k]];
        last = keys[k];
        out[k * 128 + threadIdx.x] = entry; // want uninitialized-read
    }
}

// The key outlives what it stands for.
__global__ void cached_inside(float *out, const int *keys, const float *table, int n) {
    int last = -1;
    for (int k = 0; k < n; k++) {
        float entry;
        if (keys[k] != last)
            entry = table[keys[k]];
        last = keys[k];
        out[k * 128 + threadIdx.x] = entry; // want uninitialized-read
    }
}

__global__ void forces(float *total, const float *in, int n, bool is_charged) {
    float3 force;
    for (int k = 0; k < n; k++) {
        if (in[k * 128 + threadIdx.x] > 0) {
            if (is_charged)
                force.x = in[k];
            atomicAdd(total, force.x); // want uninitialized-read
        }
    }
}

void run(float *out, const float *in, const float *weights, const int *keys, int n, bool flag) {
    lower_half<<<1, 128>>>(out, in);
    largest<<<1, 128>>>(out, in, n);
    weighted<<<1, 128>>>(out, in, weights, n);
    cached<<<1, 128>>>(out, keys, in, n);
    cached_inside<<<1, 128>>>(out, keys, in, n);
    forces<<<1, 128>>>(out, in, n, flag);
}
