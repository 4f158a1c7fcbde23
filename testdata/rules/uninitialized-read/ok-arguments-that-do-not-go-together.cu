template <int CHANNELS, bool STORES_ALPHA> __global__ void convert(const int *in, int *out) {
    int alpha;
    if (CHANNELS == 4)
        alpha = in[threadIdx.x];
    if (STORES_ALPHA)
        atomicAdd(out, alpha);
}

template __global__ void convert<3, true>(const int *, int *);
template __global__ void convert<4, true>(const int *, int *);
