// Templates, lambdas and calls through pointers.
template <class... T> __device__ int sum(T... terms) { return (terms + ...); }

template <int N, class F> __global__ void apply(F f) {
    if constexpr (N > 1)
        f(sum(threadIdx.x, N));
    else
        f(0);
}

template <class T> __global__ void fill(T *p, T value = T()) { p[threadIdx.x] = value; }
template __global__ void fill<short>(short *, short);

template <class T, int STEP> __global__ void never_used(T *p, int n) {
    __shared__ T tile[STEP];
    T x = p[blockIdx.x * STEP + threadIdx.x];
    tile[threadIdx.x] = x > 0 ? x : T(0);
    __syncthreads();
    atomicAdd(p, tile[n]);
}

struct Grid {
    float *cells;
    void run(int n) {
        const int scale = 4 * 2;
        apply<2><<<n, 32>>>([=] __device__(int i) { cells[i] = n * scale; });
        apply<1><<<n, 32, 64>>>([*this] __device__(auto i) { cells[i] = 0; });
    }
};

int closures(int a, int b) {
    auto nested = [&, c = a + 1](int d) { return [=] { return b + c + d; }(); };
    int (*pointer)(int) = [](int x) { return x + 1; };
    void (*kernel)(char *, char) = fill<char>;
    kernel<<<1, 2>>>(nullptr, 'x');
    return pointer(nested(a));
}

struct Tuning { int rows; };
constexpr __device__ Tuning tuning(int kind) { return {kind * 8}; }

#define WARPS (1 + 1)
template <int KIND> __global__ void __launch_bounds__(KIND * WARPS * 32) chosen(int *p) {
    switch (KIND) {
    case 0:
        p[0] = sum(0);
        break;
    case 1:
        p[1] = tuning(KIND).rows;
    default:
        return;
    }
    p[2] = 2;
}
template __global__ void chosen<1>(int *);

int captures_array_parameter(int cells[]) { return [=] { return cells[1]; }(); }
