#define CALL(method) method<2>()
struct Cursor {
    int at;
    template <int N> __device__ void skip() { at += N; }
    __device__ int next() {
        skip<30>();
        CALL(skip);
        CALL(this->skip);
        return at;
    }
};
__global__ void fill() {
    __shared__ int row[34];
    Cursor cursor{0};
    row[cursor.next()] = 1; // want out-of-bounds
}
int main() { fill<<<1, 1>>>(); }
