// The copy made for the launch does not free.
struct Buffer {
    float *data;
    bool owns = true;
    Buffer() { cudaMalloc(&data, 256); }
    Buffer(const Buffer &other) : data(other.data), owns(false) {}
    ~Buffer() { if (owns) cudaFree(data); }
};
__global__ void fill(Buffer b) { b.data[threadIdx.x] = 0; }
int main() {
    Buffer buffer;
    fill<<<1, 64>>>(buffer);
    fill<<<1, 64>>>(buffer);
}
