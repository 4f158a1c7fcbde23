// As much of CUDA as the generated programs use, for the CPU. It includes almost nothing, because
// compiling the programs is most of the cost of running them.
#pragma once

#include <stddef.h>

#define __global__
#define __constant__

struct dim3 {
    unsigned x, y, z;
    dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {
    }
};
struct cudaExtent {
    size_t width, height, depth;
};
struct cudaPitchedPtr {
    void *ptr;
    size_t pitch;
};
enum cudaMemcpyKind { cudaMemcpyHostToDevice, cudaMemcpyDefault };

extern dim3 threadIdx, blockIdx, blockDim, gridDim;
void __syncthreads();
void __syncwarp();

// `result` is the address of a pointer of any type.
void cudaMalloc(void *result, size_t bytes);
void cudaMallocPitch(void *result, size_t *pitch, size_t width, size_t height);
void cudaMalloc3D(cudaPitchedPtr *result, cudaExtent extent);
#define cudaMallocManaged cudaMalloc
#define cudaMallocHost cudaMalloc
inline cudaExtent make_cudaExtent(size_t width, size_t height, size_t depth) {
    return {width, height, depth};
}

// The programs' input is null: all memory starts as noise, which stands for that data.
void cudaMemcpy(void *to, const void *from, size_t bytes, cudaMemcpyKind);
inline void cudaMemcpy2D(void *, size_t, const void *, size_t, size_t, size_t, cudaMemcpyKind) {
}
#define cudaMemcpyToSymbol(symbol, from, bytes) __builtin_memcpy(&symbol, from, bytes)

namespace cpu {

using Word = unsigned long long;

struct Program {
    Program(int seed, void (*run)(const void *input, int size), int first_size, int end_size);
};

void *shared(size_t bytes);
void *dynamic();
void set_pageable(const void *array, size_t bytes);
// Whether the running thread's coordinates lie outside the extents.
void set_spare(bool is_spare);

void run_grid(int site, void (*call)(void *), void *kernel, dim3 grid, dim3 block, size_t shared);
template <typename Kernel>
void launch(int site, Kernel kernel, dim3 grid, dim3 block, size_t shared) {
    run_grid(site, [](void *k) { (*(Kernel *)k)(); }, &kernel, grid, block, shared);
}

Word load(const void *address, int site);
void store(const void *address, int site, Word value, bool is_atomic);
Word peek(const void *address);

// Stands for one element, and records what is done to it.
template <typename T> struct Element {
    T *address;
    int site;

    operator T() const {
        return (T)load(address, site);
    }
    Element operator&() const {
        return *this;
    }
    void operator=(T value) const {
        store(address, site, (Word)value, false);
    }
    void operator=(const Element &other) const {
        *this = (T)other;
    }
    void operator+=(T value) const {
        *this = (T)(*this + value);
    }
};

template <typename T> Element<T> at(T *address, int site) {
    return {address, site};
}

} // namespace cpu

template <typename T> void atomicAdd(cpu::Element<T> element, T value) {
    cpu::store(element.address, element.site, cpu::peek(element.address) + value, true);
}
