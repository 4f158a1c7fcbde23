// nvcc merges the keywords of a function's declarations, and forgives much else.
__host__ __device__ int twice(int);
int twice(int x) { return 2 * x; }

struct Cell {
  public:
    int host_then_both();
    __host__ __device__ int both();
    __device__ int device();
    __device__ Cell();
};
__host__ __device__ int Cell::host_then_both() { return 1; }
int Cell::both() { return 1; }
#define ONE 1
int Cell::device() { return ONE; }
Cell::Cell() {}

template <class T> __device__ T same(T x) { return x; }
template <> int same<int>(int x) { return x; }

template <class T> __global__ void fill(T *out) { out[threadIdx.x] = same(1); }
template __global__ void fill<float>(float *);
template <>
void fill<char>(char *out) { out[threadIdx.x] = 2; }

__global__ void use(int *out, int n) {
#pragma unroll
    Cell cell;
#pragma unroll 0
    for (int i = 0; i < n; i++)
        out[i] = twice(cell.both() + cell.device() + cell.host_then_both());
    switch (n) {
    case 1:
        int one = 1;
        out[0] = one;
    case 2:
        break;
    }
}

// As MSVC allows.
void main() {
    use<<<{1, 1}, {1}>>>(0, 1);
    return;
}
