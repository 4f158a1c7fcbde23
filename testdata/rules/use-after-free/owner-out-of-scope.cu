// A function returns the pointer of a local owner.
struct Buffer {
    float *data;
    Buffer() { cudaMalloc(&data, 256); }
    ~Buffer() { cudaFree(data); }
};
static float *scratch() {
    Buffer buffer;
    return buffer.data;
}
int main() {
    cudaMemset(scratch(), 0, 256); // want use-after-free
}
