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
void __syncwarp(unsigned mask = ~0u);
void __threadfence();
void __threadfence_block();
void __pipeline_commit();
void __pipeline_wait_prior(size_t spared);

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
void cudaMemset(void *to, int zero, size_t bytes);
#define cudaMemcpyToSymbol(symbol, from, bytes) __builtin_memcpy(&symbol, from, bytes)

namespace cpu {

using Word = unsigned long long;

struct Program {
    Program(int seed, void (*run)(const void *input, int size), int first_size, int end_size);
};

void *shared(size_t bytes, int which = 0);
void *dynamic();
void set_pageable(const void *array, size_t bytes);
// Whether the running thread's coordinates lie outside the extents.
void set_spare(bool is_spare);
// No block waits for a later one, so the run is repeated with each block first.
void allow_any_order(int blocks);

void run_grid(int site, void (*call)(void *), void *kernel, dim3 grid, dim3 block, size_t shared);
template <typename Kernel>
void launch(int site, Kernel kernel, dim3 grid, dim3 block, size_t shared) {
    run_grid(site, [](void *k) { (*(Kernel *)k)(); }, &kernel, grid, block, shared);
}

Word load(const void *address, int site, bool is_volatile);
void store(const void *address, int site, Word value);
void copy_later(const void *to, int site, Word value);
enum { OBSERVES = 1, SIGNALS = 2, ACQUIRES = 4, RELEASES = 8, BLOCK_SCOPE = 16 };
// Leaves `value` there, and returns what was.
Word atomic(const void *address, int site, Word value, unsigned flags);
// What each lane of the warp has offered.
const Word *exchange(unsigned mask, Word value);
Word peek(const void *address);

// Stands for one element, and records what is done to it.
template <typename T> struct Element {
    T *address;
    int site;
    bool is_volatile;

    operator T() const {
        return (T)load(address, site, is_volatile);
    }
    Element operator&() const {
        return *this;
    }
    void operator=(T value) const {
        store(address, site, (Word)value);
    }
    void operator=(const Element &other) const {
        *this = (T)other;
    }
    void operator+=(T value) const {
        *this = (T)(*this + value);
    }
};

template <typename T> Element<T> at(T *address, int site) {
    return {address, site, false};
}
template <typename T> Element<T> at(volatile T *address, int site) {
    return {const_cast<T *>(address), site, true};
}

template <typename T> T add(Element<T> element, Word amount, unsigned flags) {
    return (T)atomic(element.address, element.site, (T)(peek(element.address) + amount), flags);
}
template <typename T> T put(Element<T> element, Word value, unsigned flags) {
    return (T)atomic(element.address, element.site, value, flags);
}

} // namespace cpu

template <typename T> void atomicAdd(cpu::Element<T> element, T value) {
    cpu::add(element, value, 0);
}
template <typename T> void atomicAdd_block(cpu::Element<T> element, T value) {
    cpu::add(element, value, cpu::BLOCK_SCOPE);
}

template <typename T, typename From>
void __pipeline_memcpy_async(cpu::Element<T> to, cpu::Element<From> from, size_t) {
    cpu::copy_later(to.address, to.site, (cpu::Word)(From)from);
}

inline unsigned __shfl_sync(unsigned mask, unsigned value, int lane) {
    return cpu::exchange(mask, value)[lane];
}
inline unsigned __shfl_xor_sync(unsigned mask, unsigned value, int bits) {
    return __shfl_sync(mask, value, threadIdx.x % 32 ^ bits);
}
inline unsigned __shfl_down_sync(unsigned mask, unsigned value, int distance) {
    unsigned lane = threadIdx.x % 32;
    return __shfl_sync(mask, value, lane + distance < 32 ? lane + distance : lane);
}
inline unsigned __ballot_sync(unsigned mask, bool vote) {
    const cpu::Word *votes = cpu::exchange(mask, vote);
    unsigned ballot = 0;
    for (int lane = 0; lane < 32; lane++)
        ballot |= unsigned(votes[lane] & mask >> lane & 1) << lane;
    return ballot;
}
inline bool __any_sync(unsigned mask, bool vote) {
    return __ballot_sync(mask, vote) != 0;
}
inline bool __all_sync(unsigned mask, bool vote) {
    return __ballot_sync(mask, vote) == mask;
}
#define __popc __builtin_popcount
#define __ffs __builtin_ffs
