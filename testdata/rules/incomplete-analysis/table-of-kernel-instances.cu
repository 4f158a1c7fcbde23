template <int STEP> __global__ void spread(int *out) {
    __shared__ int tile[64];
    tile[STEP] = 1; // want out-of-bounds
    __syncthreads();
    out[threadIdx.x] = tile[1];
}

using Spreader = void (*)(int *);
Spreader spreaders[] = {spread<1>, spread<64>};

void run(int *out, int which) { spreaders[which]<<<1, 32>>>(out); }
