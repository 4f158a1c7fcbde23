#include <algorithm>
#include <memory>

struct Pool {
    virtual void *take(size_t bytes) = 0;
};
Pool &pool();

template <class T> __global__ void seed(T *states) {
    states[blockIdx.x * blockDim.x + threadIdx.x] = 1; // want out-of-bounds
}

// Only std::make_unique calls this constructor, and the pool's code is out of sight.
template <class T> struct States {
    T *states;
    explicit States(size_t count) : states(static_cast<T *>(pool().take(count * sizeof(T)))) {
        seed<<<std::max(count / 32, size_t(1)), 32>>>(states);
    }
};

std::unique_ptr<States<long>> makeStates(size_t count) {
    return std::make_unique<States<long>>(count);
}

__global__ void seedPadded(long *states) { states[blockIdx.x * blockDim.x + threadIdx.x] = 1; }

long *makePadded(size_t count) {
    size_t blocks = std::max(count / 32, size_t(1));
    long *states = static_cast<long *>(pool().take(blocks * 32 * sizeof(long)));
    seedPadded<<<blocks, 32>>>(states);
    return states;
}
