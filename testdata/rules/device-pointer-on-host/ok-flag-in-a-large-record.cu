// More members than a walk keeps: each buffer's flag must outlast them as long as its pointer does.
struct Buffer {
    float *data;
    bool is_managed;
    void resize(int n, bool managed) {
        is_managed = managed;
        if (managed)
            cudaMallocManaged(&data, n * sizeof(float));
        else
            cudaMalloc(&data, n * sizeof(float));
        if (is_managed)
            data[0] = 0;
    }
};

#define FOUR(f, i) f(i) f(i + 1) f(i + 2) f(i + 3)
#define SIXTEEN(f, i) FOUR(f, i) FOUR(f, i + 4) FOUR(f, i + 8) FOUR(f, i + 12)
#define MANY(f, i) SIXTEEN(f, i) SIXTEEN(f, i + 16) SIXTEEN(f, i + 32) SIXTEEN(f, i + 48)
#define START(i) buffers[i].data = nullptr, buffers[i].is_managed = false;

struct Model {
    Buffer buffers[130];
    Model() { MANY(START, 0) MANY(START, 64) START(128) START(129) }
    void grow(int n) { buffers[129].resize(n, false); }
};

void train(int n) {
    Model model;
    model.grow(n);
}
