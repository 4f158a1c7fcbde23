// A move leaves one owner.
#include <utility>
struct Buffer {
    float *data;
    Buffer() { cudaMalloc(&data, 256); }
    Buffer(Buffer &&other) : data(other.data) { other.data = nullptr; }
    ~Buffer() { cudaFree(data); }
};
static Buffer make() {
    Buffer buffer;
    return buffer;
}
int main() {
    Buffer first = make();
    Buffer second(std::move(first));
    cudaMemset(second.data, 0, 256);
}
