// Runs every thread of a launch and records its accesses. Addresses are made up and far apart, so
// that the wildest index still shows which allocation it started from.
#include "cuda.hpp"
#include "trace.hpp"

#include <climits>
#include <cstdlib>
#include <cstring>
#include <map>
#include <ucontext.h>
#include <utility>

dim3 threadIdx, blockIdx, blockDim, gridDim;

namespace {

using cpu::Word;
constexpr Word FIRST_ADDRESS = 1ull << 60, SPACING = 1ull << 52;
constexpr int MOST_THREADS = 128, STACK_BYTES = 64 * 1024;

enum Meeting { NO_MEETING, BLOCK_BARRIER, WARP_BARRIER, EXCHANGE };

struct Thread {
    ucontext_t context;
    dim3 index;
    int id, stretch;
    SharedView view;
    View fenced;                             // what it knew at its last fence of device scope
    std::vector<std::vector<size_t>> groups; // of copies, by their place in the trace; the last is open
    Meeting meeting;
    unsigned mask;
    Word offered;
    bool is_spare, is_done;
};

Trace trace;
long pitch_added;
std::map<Word, Word> stored;
const void *pageable;
std::map<Word, View> signals; // what a flag carries to those who read it
int first_block;
bool has_observed;
Word exchanged[MOST_THREADS];
void *static_shared[2], *dynamic_shared;

Thread threads[MOST_THREADS], *running;
char stacks[MOST_THREADS][STACK_BYTES];
ucontext_t scheduler;
void (*call_kernel)(void *), *kernel;

void *allocate(Allocation allocation) {
    trace.allocations.push_back(allocation);
    return (void *)(FIRST_ADDRESS + (trace.allocations.size() - 1) * SPACING);
}

Access &record(const void *address, int site, Mode mode, Word value) {
    Word at = (Word)address, base = (Word)pageable;
    int allocation = PAGEABLE;
    if (at >= FIRST_ADDRESS && at < 2 * FIRST_ADDRESS) {
        allocation = (at - FIRST_ADDRESS + SPACING / 2) / SPACING;
        base = FIRST_ADDRESS + allocation * SPACING;
    }
    Triple block = {blockIdx.x, blockIdx.y, blockIdx.z};
    Triple thread = {threadIdx.x, threadIdx.y, threadIdx.z};
    trace.accesses.push_back({site, allocation, long(at - base), mode, value, block, thread,
                              running->id, running->stretch, running->view, running->is_spare});
    trace.accesses.back().has_observed = has_observed;
    return trace.accesses.back();
}

void run_thread() {
    call_kernel(kernel);
    running->is_done = true;
}

// Ends the thread's stretch, and returns what it knows, with that stretch.
View close_stretch(Thread &thread) {
    View view = *thread.view;
    view.resize(std::max(view.size(), size_t(thread.id) + 1));
    view[thread.id] = {thread.stretch, thread.stretch, thread.stretch};
    thread.stretch++;
    return view;
}

View executed_only(View view) {
    for (Knowledge &known : view)
        known.acquired = known.released = 0;
    return view;
}

void learn(Thread &thread, View view) {
    merge(view, *thread.view);
    thread.view = std::make_shared<View>(std::move(view));
}

// Lets the threads go on that meet with `first`, if all have come. Nobody waits for one that left.
bool release(Thread *first, Thread *end) {
    std::vector<Thread *> party;
    Meeting meeting = first->meeting;
    for (Thread *thread = threads; thread < end; thread++) {
        long place = thread - threads;
        bool is_named = place / 32 == (first - threads) / 32 && (first->mask >> place % 32 & 1);
        if (thread->is_done || (meeting != BLOCK_BARRIER && !is_named))
            continue;
        if (thread->meeting != meeting || thread->mask != first->mask)
            return false;
        party.push_back(thread);
    }
    // What a thread has fenced is visible to the device, whoever signals after the barrier.
    View all, fenced;
    for (Thread *thread : party) {
        merge(all, close_stretch(*thread));
        merge(fenced, thread->fenced);
        exchanged[thread - threads] = thread->offered;
    }
    SharedView joint = std::make_shared<View>(meeting == EXCHANGE ? executed_only(all) : all);
    for (Thread *thread : party) {
        if (meeting == EXCHANGE) {
            learn(*thread, *joint);
        } else {
            thread->view = joint;
            thread->fenced = fenced;
        }
        thread->meeting = NO_MEETING;
    }
    return true;
}

void meet(Meeting meeting, unsigned mask) {
    running->meeting = meeting;
    running->mask = mask;
    swapcontext(&running->context, &scheduler);
}

// Runs each thread up to its next meeting, and then holds the meetings that are complete.
void run_threads(Thread *end) {
    for (bool goes_on = true; goes_on;) {
        for (running = threads; running < end; running++) {
            threadIdx = running->index;
            if (!running->is_done && running->meeting == NO_MEETING)
                swapcontext(&scheduler, &running->context);
        }
        goes_on = false;
        for (Thread *thread = threads; thread < end; thread++)
            goes_on |= !thread->is_done && thread->meeting != NO_MEETING && release(thread, end);
    }
    if (std::any_of(threads, end, [](const Thread &thread) { return !thread.is_done; }))
        std::abort();
}

void run_block(int rank) {
    unsigned count = blockDim.x * blockDim.y * blockDim.z;
    SharedView nothing = std::make_shared<View>();
    has_observed = false;
    for (unsigned t = 0; t < count; t++) {
        Thread &thread = threads[t] = Thread{};
        thread.index = {t % blockDim.x, t / blockDim.x % blockDim.y, t / blockDim.x / blockDim.y};
        thread.id = rank * count + t;
        thread.stretch = 1;
        thread.view = nothing;
        thread.groups.resize(1);
        getcontext(&thread.context);
        thread.context.uc_stack.ss_sp = stacks[t];
        thread.context.uc_stack.ss_size = STACK_BYTES;
        thread.context.uc_link = &scheduler;
        makecontext(&thread.context, run_thread, 0);
    }
    run_threads(threads + count);
}

} // namespace

Trace run_program(void (*run)(const void *, int), int size, long extra_pitch, int first) {
    trace = {{Allocation{}}, {}, 0, 1};
    first_block = first;
    signals.clear();
    pitch_added = extra_pitch;
    stored.clear();
    static_shared[0] = static_shared[1] = nullptr;
    run(nullptr, size);
    return std::move(trace);
}

void __syncthreads() {
    meet(BLOCK_BARRIER, 0);
}

void __syncwarp(unsigned mask) {
    meet(WARP_BARRIER, mask);
}

const Word *cpu::exchange(unsigned mask, Word value) {
    running->offered = value;
    meet(EXCHANGE, mask);
    return exchanged + (running - threads) / 32 * 32;
}

void __threadfence() {
    View view = close_stretch(*running);
    merge(running->fenced, view);
    for (Knowledge &known : view)
        known.acquired = known.released;
    learn(*running, view);
}

// A block's own barriers already do all that this does for it.
void __threadfence_block() {
}

void __pipeline_commit() {
    running->groups.emplace_back();
}

void __pipeline_wait_prior(size_t spared) {
    running->stretch++;
    for (size_t group = 0; group + 1 + spared < running->groups.size(); group++)
        for (size_t copy : std::exchange(running->groups[group], {}))
            trace.accesses[copy].stretch = running->stretch;
}

void cpu::allow_any_order(int blocks) {
    trace.orders = blocks;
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

void cudaMemset(void *to, int, size_t bytes) {
    for (size_t byte = 0; byte < bytes; byte += sizeof(int))
        stored[(Word)to + byte] = 0;
}

void *cpu::shared(size_t bytes, int which) {
    if (!static_shared[which])
        static_shared[which] = allocate({long(bytes), 0, 0, true});
    return static_shared[which];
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
    for (unsigned turn = 0, blocks = grid.x * grid.y * grid.z; turn < blocks; turn++) {
        unsigned b = (first_block + turn) % blocks;
        blockIdx = {b % grid.x, b / grid.x % grid.y, b / grid.x / grid.y};
        run_block(b);
    }
}

Word cpu::peek(const void *address) {
    auto found = stored.find((Word)address);
    if (found != stored.end())
        return found->second;
    Word noise = ((Word)address ^ (Word)address >> 40) * 0x9e3779b97f4a7c15;
    return noise ^ noise >> 32;
}

Word cpu::load(const void *address, int site, bool is_volatile) {
    record(address, site, READ, 0).is_volatile = is_volatile;
    return peek(address);
}

void cpu::store(const void *address, int site, Word value) {
    record(address, site, WRITE, value);
    stored[(Word)address] = value;
}

void cpu::copy_later(const void *to, int site, Word value) {
    running->groups.back().push_back(trace.accesses.size());
    Access &copy = record(to, site, WRITE, value);
    copy.is_copy = true;
    copy.stretch = INT_MAX;
    stored[(Word)to] = value;
}

// An update passes on what the flag carried before, as a release sequence does.
Word cpu::atomic(const void *address, int site, Word value, unsigned flags) {
    record(address, site, ATOMIC, value).is_block_scoped = flags & BLOCK_SCOPE;
    if (flags & OBSERVES) {
        View seen = signals[(Word)address];
        for (Knowledge &known : seen)
            known.acquired = flags & ACQUIRES ? known.released : 0;
        has_observed = true;
        learn(*running, seen);
    }
    if (flags & SIGNALS) {
        View own = close_stretch(*running);
        merge(signals[(Word)address], flags & RELEASES ? own : executed_only(own));
        merge(signals[(Word)address], running->fenced);
    }
    Word old = peek(address);
    stored[(Word)address] = value;
    return old;
}
