namespace cute {
struct Stride {
    int row, column;
};
__device__ inline int offset_of(const int &row, const int &column, const Stride &stride) {
    int start = row * stride.row;
    return start + column * stride.column;
}
} // namespace cute
