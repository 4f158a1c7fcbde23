__global__ void scale(float *x) { x[threadIdx.x] *= 2; }

struct Shard {
    int gpu;
    float *cells;
    void step(), settle(), finish(), twice(), tidy();
};

void Shard::step() {
    cudaSetDevice(gpu);
    twice();
}

void Shard::settle() {
    cudaSetDevice(gpu);
    scale<<<1, 64>>>(cells);
}

void Shard::twice() { scale<<<1, 64>>>(cells); }

void Shard::finish() {
    scale<<<1, 64>>>(cells); // want wrong-device
}

// One choice, made at the start, is a convention too.
struct Single {
    float *cells;
    void open(int gpu), step();
};

void Single::open(int gpu) { cudaSetDevice(gpu); }
void Single::step() { scale<<<1, 64>>>(cells); }
