template <class T> __global__ void fill(T *out) { out[threadIdx.x] = 1; }

// Nothing names `run`: only the table of virtual methods needs its instance.
template <class T> struct Stage {
    virtual void run() {
        T data[32];
        fill<<<1, 32>>>(data); // want host-pointer
    }
};

void *makeStage() { return new Stage<float>; }
