// The up-sweep of a work-efficient scan.
__global__ void sweep(int *v) {
    __shared__ int s[128];
    int t = threadIdx.x, step = 1;
    s[2 * t] = v[2 * t];
    s[2 * t + 1] = v[2 * t + 1];
    for (int active = 64; active > 0; active >>= 1, step *= 2) {
        __syncthreads();
        if (t < active)
            s[step * (2 * t + 2) - 1] += s[step * (2 * t + 1) - 1];
    }
    if (t == 0)
        v[0] = s[127];
}
void run(int *v) { sweep<<<1, 64>>>(v); }
