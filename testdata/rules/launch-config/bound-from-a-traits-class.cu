template <class T, int ROWS> struct Shape {
    static constexpr int threads = ROWS * 128 / sizeof(T);
};

template <class T>
__global__ void __launch_bounds__(Shape<T, 2>::threads, // one warp for each row
                                  1) fill(T *out) {
    out[threadIdx.x] = 0;
}

void run(float *narrow, short *wide) {
    fill<<<1, 128>>>(wide);
    fill<<<1, 128>>>(narrow); // want launch-config
}
