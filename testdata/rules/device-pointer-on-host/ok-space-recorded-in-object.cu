// The object remembers which allocator it used.
struct Buffer {
    float *data;
    bool on_device;
    explicit Buffer(bool device) : on_device(device) {
        if (device) cudaMalloc(&data, 256);
        else data = new float[64];
    }
    ~Buffer() {
        if (on_device) cudaFree(data);
        else delete[] data;
    }
};
void run(bool device) { Buffer buffer(device); }
