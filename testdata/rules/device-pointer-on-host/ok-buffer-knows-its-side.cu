// A buffer's flag is kept with its pointer, though another method may allocate it again.
struct Buffer {
    void resize(int n, bool on_device) {
        is_managed = !on_device;
        if (on_device) cudaMalloc(&data, n * 4); else cudaMallocManaged(&data, n * 4);
    }
    void clear_first() { if (is_managed) data[0] = 0; else cudaMemset(data, 0, 4); }
    bool is_managed;
    float *data;
};
struct Model { explicit Model(int n); void grow(int n); void step(); Buffer weights; int size; };
Model::Model(int n) : size(n) { weights.resize(n, true); }
void Model::grow(int n) { if (n > size) weights.resize(n, true); }
void Model::step() { weights.clear_first(); }
