#include <memory>

template <class State> __global__ void seed(State *states) {
    states[blockIdx.x * blockDim.x + threadIdx.x].x = 0; // want out-of-bounds
}

template <class State> struct Generators {
    State *states;
    explicit Generators(size_t count) {
        cudaMalloc(&states, count * sizeof(State));
        seed<<<count / 32 + 1, 32>>>(states);
    }
};

void prepare(size_t count) {
    static std::unique_ptr<Generators<int2>> kept;
    kept = std::make_unique<Generators<int2>>(count);
}
