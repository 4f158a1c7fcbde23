// The coordinates pass through temporaries that a constructor fills in a loop.
struct Coord {
    int at[2];
    __device__ Coord(const int *values) {
        for (int i = 0; i < 2; i++)
            at[i] = values[i];
    }
};
__device__ Coord coord(int row, int column) {
    int values[2] = {row, column};
    return Coord(values);
}
__device__ int dot(const Coord &a, const Coord &b) {
    int sum = 0;
    for (int i = 0; i < 2; i++)
        sum += a.at[i] * b.at[i];
    return sum;
}
__global__ void whole_rows(int *a) {
    a[dot(coord(32, 1), coord(blockIdx.x, threadIdx.x))] = blockIdx.x;
}
__global__ void short_stride(int *a) {
    a[dot(coord(16, 1), coord(blockIdx.x, threadIdx.x))] = blockIdx.x; // want cross-block-race
}
void run(int *a) {
    whole_rows<<<2, 32>>>(a);
    short_stride<<<2, 32>>>(a);
}
