// What nvcc's front end takes and clang's does not.
struct alignas(16) Quad {
    float parts[4];
};
struct Loose {
    alignas(8) Quad quad;
};

template <int N> struct Row {
    template <int I> __device__ int at(int x) const { return x + I; }
    template <class T> static __device__ T zero() { return 0; }
};

template <int N> __device__ int pick(Row<N> row, const Row<N> *other) {
    return row.at<1>(2) + other->at<N>(3) + Row<N>::zero<int>();
}

extern "C"__global__ void use(void *bytes, Loose loose) {
    bytes += 4;
    bytes++;
    *static_cast<int *>(bytes + 3 + 4 * threadIdx.x) = pick(Row<2>(), (Row<2> *)bytes);
}
