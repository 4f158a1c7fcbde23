// Overloaded operators and helper templates make every step here depend on T.
struct Pair { float a, b; };
__device__ Pair operator+(Pair, Pair);
__device__ Pair operator-(Pair);
__device__ bool operator>(Pair, Pair);
__device__ Pair &operator+=(Pair &, Pair);

template <typename T> __device__ T magnitude(T x) { return x > T(0) ? x : -x; }
template <typename T> __device__ void add_neighbour(T *tile, const T &bias) {
    tile[threadIdx.x] += tile[threadIdx.x + 1] + bias; // want in-block-race
}
template <typename T> __global__ void smooth(const T *in, T *out, T bias) {
    __shared__ T tile[1025];
    tile[threadIdx.x] = magnitude(in[threadIdx.x]);
    tile[blockDim.x] = 0;
    __syncthreads();
    add_neighbour(tile, bias);
    __syncthreads();
    out[threadIdx.x] = tile[threadIdx.x];
}
template <typename T> __global__ void absolute(const T *in, T *out, T bias) {
    out[threadIdx.x] = magnitude(in[threadIdx.x]) + bias;
}
