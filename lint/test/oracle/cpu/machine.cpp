// Runs every thread of a launch and records its accesses. Addresses are made up and far apart, so
// that the wildest index still shows which allocation it started from.
#include "cuda.hpp"
#include "trace.hpp"

#include <cstring>
#include <map>
#include <ucontext.h>

dim3 threadIdx, blockIdx, blockDim, gridDim;

namespace {

using cpu::Word;
constexpr Word FIRST_ADDRESS = 1ull << 60, SPACING = 1ull << 52;
constexpr int MOST_THREADS = 128, STACK_BYTES = 64 * 1024;

struct Thread {
    ucontext_t context;
    dim3 index;
    int block_barriers, warp_barriers;
    bool is_spare, is_done;
};

Trace trace;
long pitch_added;
std::map<Word, Word> stored;
const void *pageable;
void *static_shared, *dynamic_shared;

Thread threads[MOST_THREADS], *running;
char stacks[MOST_THREADS][STACK_BYTES];
ucontext_t scheduler;
void (*call_kernel)(void *), *kernel;

void *allocate(Allocation allocation) {
    trace.allocations.push_back(allocation);
    return (void *)(FIRST_ADDRESS + (trace.allocations.size() - 1) * SPACING);
}

void record(const void *address, int site, Mode mode, Word value) {
    Word at = (Word)address, base = (Word)pageable;
    int allocation = PAGEABLE;
    if (at >= FIRST_ADDRESS && at < 2 * FIRST_ADDRESS) {
        allocation = (at - FIRST_ADDRESS + SPACING / 2) / SPACING;
        base = FIRST_ADDRESS + allocation * SPACING;
    }
    Triple block = {blockIdx.x, blockIdx.y, blockIdx.z};
    Triple thread = {threadIdx.x, threadIdx.y, threadIdx.z};
    trace.accesses.push_back({site, allocation, long(at - base), mode, value, block, thread,
                              int(running - threads) / 32, running->block_barriers,
                              running->warp_barriers, running->is_spare});
}

void run_thread() {
    call_kernel(kernel);
    running->is_done = true;
}

// All threads pass the same barriers, so it is enough to run each in turn up to its next one.
void run_block() {
    unsigned count = blockDim.x * blockDim.y * blockDim.z;
    for (unsigned t = 0; t < count; t++) {
        Thread &thread = threads[t] = Thread{};
        thread.index = {t % blockDim.x, t / blockDim.x % blockDim.y, t / blockDim.x / blockDim.y};
        getcontext(&thread.context);
        thread.context.uc_stack.ss_sp = stacks[t];
        thread.context.uc_stack.ss_size = STACK_BYTES;
        thread.context.uc_link = &scheduler;
        makecontext(&thread.context, run_thread, 0);
    }
    while (!threads[0].is_done) {
        for (running = threads; running < threads + count; running++) {
            threadIdx = running->index;
            swapcontext(&scheduler, &running->context);
        }
    }
}

} // namespace

Trace run_program(void (*run)(const void *, int), int size, long extra_pitch) {
    trace = {{Allocation{}}, {}, 0};
    pitch_added = extra_pitch;
    stored.clear();
    static_shared = nullptr;
    run(nullptr, size);
    return std::move(trace);
}

void __syncthreads() {
    running->block_barriers++;
    swapcontext(&running->context, &scheduler);
}

void __syncwarp() {
    running->warp_barriers++;
    swapcontext(&running->context, &scheduler);
}

void cudaMalloc(void *result, size_t bytes) {
    void *address = allocate({long(bytes), 0, 0, false});
    std::memcpy(result, &address, sizeof address);
}

void cudaMallocPitch(void *result, size_t *pitch, size_t width, size_t height) {
    *pitch = (width + 511) / 512 * 512 + pitch_added;
    void *address = allocate({long(*pitch * height), long(*pitch), long(width), false});
    std::memcpy(result, &address, sizeof address);
}

void cudaMalloc3D(cudaPitchedPtr *result, cudaExtent extent) {
    cudaMallocPitch(&result->ptr, &result->pitch, extent.width, extent.height * extent.depth);
}

// Anything but the input is a table of pointers.
void cudaMemcpy(void *to, const void *from, size_t bytes, cudaMemcpyKind) {
    for (size_t byte = 0; from && byte < bytes; byte += sizeof(Word))
        std::memcpy(&stored[(Word)to + byte], (const char *)from + byte, sizeof(Word));
}

void *cpu::shared(size_t bytes) {
    if (!static_shared)
        static_shared = allocate({long(bytes), 0, 0, true});
    return static_shared;
}

void *cpu::dynamic() {
    return dynamic_shared;
}

void cpu::set_pageable(const void *array, size_t bytes) {
    trace.allocations[PAGEABLE].size = bytes;
    pageable = array;
}

void cpu::set_spare(bool is_spare) {
    running->is_spare = is_spare;
}

void cpu::run_grid(int site, void (*call)(void *), void *body, dim3 grid, dim3 block,
                   size_t shared) {
    trace.launch_site = site;
    call_kernel = call;
    kernel = body;
    gridDim = grid;
    blockDim = block;
    dynamic_shared = allocate({long(shared), 0, 0, true});
    for (unsigned b = 0; b < grid.x * grid.y * grid.z; b++) {
        blockIdx = {b % grid.x, b / grid.x % grid.y, b / grid.x / grid.y};
        run_block();
    }
}

Word cpu::peek(const void *address) {
    auto found = stored.find((Word)address);
    if (found != stored.end())
        return found->second;
    Word noise = ((Word)address ^ (Word)address >> 40) * 0x9e3779b97f4a7c15;
    return noise ^ noise >> 32;
}

Word cpu::load(const void *address, int site) {
    record(address, site, READ, 0);
    return peek(address);
}

void cpu::store(const void *address, int site, Word value, bool is_atomic) {
    record(address, site, is_atomic ? ATOMIC : WRITE, value);
    stored[(Word)address] = value;
}
