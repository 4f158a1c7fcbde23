// The destructor uses delete[] on device memory.
struct Buffer {
    float *data;
    Buffer() { cudaMalloc(&data, 256); }
    ~Buffer() {
        delete[] data; // want device-pointer-on-host
    }
};
int main() { Buffer buffer; }
