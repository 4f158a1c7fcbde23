// The first match counts. Each run of rows names the part of NVIDIA's documents that it follows:
// the CUDA C++ Programming Guide, the PTX ISA, or the Extended API of libcu++.
#include "lint/cuda/device_order.h"

#include <fnmatch.h>
#include <stddef.h>

static const SyncModel calls[] = {
    // Guide, Synchronization Functions.
    {"__syncthreads*", SYNC_BARRIER, SCOPE_BLOCK, 0},
    {"syncthreads_*", SYNC_BARRIER, SCOPE_BLOCK, 0},
    {"__barrier_sync*", SYNC_BARRIER, SCOPE_BLOCK, 0},
    {"__nvvm_bar_sync", SYNC_BARRIER, SCOPE_BLOCK, 0},
    {"__syncwarp", SYNC_WARP_BARRIER, SCOPE_WARP, 0},

    // Guide, Memory Fence Functions: a fence orders one thread's accesses, and waits for nobody.
    {"__threadfence_block", SYNC_FENCE, SCOPE_BLOCK, 0},
    {"__threadfence*", SYNC_FENCE, SCOPE_GRID, 0},
    {"__nv_atomic_thread_fence", SYNC_FENCE, SCOPE_GRID, 1},
    {"cuda::*atomic_thread_fence", SYNC_FENCE, SCOPE_GRID, 1},

    // Guide, Time Function.
    {"clock", SYNC_CLOCK, SCOPE_WARP, 0},
    {"clock64", SYNC_CLOCK, SCOPE_WARP, 0},

    // Guide, Warp Vote, Match, Reduce and Shuffle Functions: none of them orders memory.
    {"__ballot_sync", SYNC_BALLOT, SCOPE_WARP, 0},
    {"__all_sync", SYNC_REDUCE, SCOPE_WARP, 0},
    {"__any_sync", SYNC_REDUCE, SCOPE_WARP, 0},
    {"__uni_sync", SYNC_REDUCE, SCOPE_WARP, 0},
    {"__reduce_*_sync", SYNC_REDUCE, SCOPE_WARP, 0},
    {"__match_*_sync", SYNC_MATCH, SCOPE_WARP, 0},
    {"__shfl_sync", SYNC_BROADCAST, SCOPE_WARP, 0},
    {"__shfl_xor_sync", SYNC_BUTTERFLY, SCOPE_WARP, 0},
    {"__shfl_up_sync", SYNC_SHIFT_UP, SCOPE_WARP, 0},
    {"__shfl_down_sync", SYNC_SHIFT_DOWN, SCOPE_WARP, 0},
    {"__activemask", SYNC_ACTIVE_MASK, SCOPE_WARP, 0},
    // The forms with no mask exist only where a warp runs in step.
    {"__shfl*", SYNC_POSSIBLE_BARRIER, SCOPE_WARP, 0},
    {"__ballot", SYNC_POSSIBLE_BARRIER, SCOPE_WARP, 0},
    {"__all", SYNC_POSSIBLE_BARRIER, SCOPE_WARP, 0},
    {"__any", SYNC_POSSIBLE_BARRIER, SCOPE_WARP, 0},

    // Guide, Atomic Functions: relaxed, and atomic within the block if the name ends in _block.
    {"atomicExch*", SYNC_ATOMIC_EXCHANGE, SCOPE_GRID, 0},
    {"atomicCAS*", SYNC_ATOMIC_COMPARE, SCOPE_GRID, 0},
    {"atomicAdd*", SYNC_ATOMIC_ADD, SCOPE_GRID, 0},
    {"atomicSub*", SYNC_ATOMIC_ADD, SCOPE_GRID, 0},
    {"atomicInc*", SYNC_ATOMIC_STEP, SCOPE_GRID, 0},
    {"atomicDec*", SYNC_ATOMIC_STEP, SCOPE_GRID, 0},
    {"atomic[A-Z]*", SYNC_ATOMIC_UPDATE, SCOPE_GRID, 0},
    // The scope follows the memory order.
    {"__nv_atomic_load_n", SYNC_ATOMIC_LOAD, SCOPE_GRID, 1},
    {"__nv_atomic_load", SYNC_ATOMIC_LOAD, SCOPE_GRID, 2},
    {"__nv_atomic_store*", SYNC_ATOMIC_STORE, SCOPE_GRID, 2},
    {"__nv_atomic_exchange_n", SYNC_ATOMIC_EXCHANGE, SCOPE_GRID, 2},
    {"__nv_atomic_exchange", SYNC_ATOMIC_EXCHANGE, SCOPE_GRID, 3},
    {"__nv_atomic_compare_exchange*", SYNC_ATOMIC_COMPARE, SCOPE_GRID, 4},
    {"__nv_atomic_*add", SYNC_ATOMIC_ADD, SCOPE_GRID, 2},
    {"__nv_atomic_*sub", SYNC_ATOMIC_ADD, SCOPE_GRID, 2},
    {"__nv_atomic_*", SYNC_ATOMIC_UPDATE, SCOPE_GRID, 2},

    // libcu++, Synchronization Primitives: the scope is a template argument.
    {"cuda::*semaphore*::acquire", SYNC_ATOMIC_ACQUIRE, SCOPE_GRID, 0},
    {"cuda::*semaphore*::release", SYNC_ATOMIC_RELEASE, SCOPE_GRID, 0},
    {"cuda::*atomic_ref::atomic_ref", SYNC_ATOMIC_BIND, SCOPE_GRID, 0},
    {"cuda::*atomic*::load", SYNC_ATOMIC_LOAD, SCOPE_GRID, 1},
    {"cuda::*atomic*::operator *", SYNC_ATOMIC_LOAD, SCOPE_GRID, 1},
    {"cuda::*atomic*::wait", SYNC_ATOMIC_WAIT, SCOPE_GRID, 2},
    {"cuda::*atomic*::store", SYNC_ATOMIC_STORE, SCOPE_GRID, 2},
    {"cuda::*atomic*::operator=", SYNC_ATOMIC_STORE, SCOPE_GRID, 2},
    {"cuda::*atomic*::exchange", SYNC_ATOMIC_EXCHANGE, SCOPE_GRID, 2},
    {"cuda::*atomic*::compare_exchange_*", SYNC_ATOMIC_COMPARE, SCOPE_GRID, 3},
    {"cuda::*atomic*::fetch_add", SYNC_ATOMIC_ADD, SCOPE_GRID, 2},
    {"cuda::*atomic*::fetch_sub", SYNC_ATOMIC_ADD, SCOPE_GRID, 2},
    {"cuda::*atomic*::operator[-+]=", SYNC_ATOMIC_ADD, SCOPE_GRID, 2},
    {"cuda::*atomic*::operator[-+][-+]", SYNC_ATOMIC_STEP, SCOPE_GRID, 2},
    {"cuda::*atomic*::fetch_*", SYNC_ATOMIC_UPDATE, SCOPE_GRID, 2},
    {"cuda::*atomic*::operator[&|^]=", SYNC_ATOMIC_UPDATE, SCOPE_GRID, 2},
    {"cuda::*atomic*::notify_*", SYNC_NOTHING, SCOPE_GRID, 0},

    // Guide, Pipeline Primitives Interface, and libcu++, cuda::pipeline: a wait covers the
    // thread's own copies, unless the pipeline is a block's.
    {"__pipeline_memcpy_async", SYNC_COPY, SCOPE_WARP, 0},
    {"cuda::memcpy_async", SYNC_COPY, SCOPE_WARP, 0},
    {"cuda::aligned_size_t::aligned_size_t", SYNC_COPY_SIZE, SCOPE_WARP, 0},
    {"__pipeline_commit", SYNC_COMMIT, SCOPE_WARP, 0},
    {"cuda::pipeline::producer_commit", SYNC_COMMIT, SCOPE_WARP, 0},
    {"__pipeline_wait_prior", SYNC_WAIT_PRIOR, SCOPE_WARP, 0},
    {"cuda::pipeline_consumer_wait_prior", SYNC_WAIT_PRIOR, SCOPE_WARP, 0},
    {"cuda::pipeline::consumer_wait*", SYNC_WAIT_NEXT, SCOPE_WARP, 0},
    {"cuda::pipeline::producer_acquire", SYNC_STAGE, SCOPE_WARP, 0},
    {"cuda::pipeline::consumer_release", SYNC_STAGE, SCOPE_WARP, 0},
    {"cuda::make_pipeline", SYNC_STAGE, SCOPE_WARP, 0},
    {"cuda::pipeline::~pipeline", SYNC_NOTHING, SCOPE_WARP, 0},

    // What ptx_calls.c leaves of these has no model.
    {"cuda::barrier*", SYNC_SPLIT_BARRIER, SCOPE_GRID, 0},
    {"cuda::std::*barrier*", SYNC_SPLIT_BARRIER, SCOPE_GRID, 0},
    {"cuda::pipeline*", SYNC_SPLIT_BARRIER, SCOPE_GRID, 0},
    {"cuda::ptx::*", SYNC_SPLIT_BARRIER, SCOPE_GRID, 0},
    {"cuda::device::*", SYNC_SPLIT_BARRIER, SCOPE_GRID, 0},
    {"nvcuda::experimental::*", SYNC_SPLIT_BARRIER, SCOPE_BLOCK, 0},
    {"__mbarrier*", SYNC_SPLIT_BARRIER, SCOPE_BLOCK, 0},
    // The rest of these may build any lock or barrier.
    {"*atomic*", SYNC_SPLIT_BARRIER, SCOPE_GRID, 0},
    {"*semaphore*", SYNC_SPLIT_BARRIER, SCOPE_GRID, 0},
    {"cuda::*latch*", SYNC_SPLIT_BARRIER, SCOPE_GRID, 0},
};

static const SyncModel instructions[] = {
    // PTX ISA, Parallel Synchronization and Communication Instructions.
    {"bar.warp.sync", SYNC_WARP_BARRIER, SCOPE_WARP, 0},
    {"barrier.cluster.*", SYNC_CLUSTER_BARRIER, SCOPE_GRID, 0},
    {"bar*.arrive*", SYNC_BARRIER, SCOPE_BLOCK, 0},
    {"bar*.red.*", SYNC_BARRIER, SCOPE_BLOCK, 2},
    {"bar*.sync*", SYNC_BARRIER, SCOPE_BLOCK, 0},
    {"membar*", SYNC_FENCE, SCOPE_GRID, 0},
    {"fence*", SYNC_FENCE, SCOPE_GRID, 0},
    {"atom*.exch.*", SYNC_ATOMIC_EXCHANGE, SCOPE_GRID, 0},
    {"atom*.cas.*", SYNC_ATOMIC_COMPARE, SCOPE_GRID, 0},
    {"atom*.add.*", SYNC_ATOMIC_ADD, SCOPE_GRID, 0},
    {"atom*.[id][ne]c.*", SYNC_ATOMIC_STEP, SCOPE_GRID, 0},
    {"atom.*", SYNC_ATOMIC_UPDATE, SCOPE_GRID, 0},
    {"red.async.*", SYNC_ASYNC_STORE, SCOPE_GRID, 0},
    {"red.*", SYNC_ATOMIC_UPDATE, SCOPE_GRID, 0},
    {"vote.sync.*", SYNC_REDUCE, SCOPE_WARP, 0},
    {"redux.sync.*", SYNC_REDUCE, SCOPE_WARP, 0},
    {"match.*", SYNC_MATCH, SCOPE_WARP, 0},
    {"elect.*", SYNC_ELECT, SCOPE_WARP, 0},
    {"shfl.sync.*", SYNC_MATCH, SCOPE_WARP, 0},
    {"shfl.*", SYNC_POSSIBLE_BARRIER, SCOPE_WARP, 0},
    {"vote.*", SYNC_POSSIBLE_BARRIER, SCOPE_WARP, 0},
    {"griddepcontrol.wait", SYNC_DEPENDENCY_WAIT, SCOPE_GRID, 0},
    {"clusterlaunchcontrol.try_cancel*", SYNC_SPLIT_BARRIER, SCOPE_GRID, 0},

    // PTX ISA, mbarrier.
    {"mbarrier.init*", SYNC_MBARRIER_INIT, SCOPE_BLOCK, 0},
    {"mbarrier.inval*", SYNC_HINT, SCOPE_BLOCK, 0},
    {"mbarrier.arrive*", SYNC_MBARRIER_ARRIVE, SCOPE_BLOCK, 0},
    {"mbarrier.*_tx*", SYNC_MBARRIER_ARRIVE, SCOPE_BLOCK, 0},
    {"mbarrier.t*_wait*", SYNC_MBARRIER_TEST, SCOPE_BLOCK, 0},
    {"cp.async.mbarrier.arrive*", SYNC_ARRIVE_AFTER, SCOPE_BLOCK, QUEUE_COPY},
    {"mbarrier.*", SYNC_SPLIT_BARRIER, SCOPE_BLOCK, 0},

    // PTX ISA, Data Movement and Conversion Instructions, with Asynchronous copy.
    {"cp.async.c[ag].*", SYNC_COPY, SCOPE_WARP, 0},
    {"cp.async.commit_group", SYNC_COMMIT, SCOPE_WARP, 0},
    {"cp.async.wait_group", SYNC_WAIT_PRIOR, SCOPE_WARP, 0},
    {"cp.async.wait_all", SYNC_WAIT_ALL, SCOPE_WARP, 0},
    {"cp.async.bulk.commit_group", SYNC_COMMIT_GROUP, SCOPE_BLOCK, QUEUE_BULK},
    {"cp.async.bulk.wait_group*", SYNC_WAIT_GROUP, SCOPE_BLOCK, QUEUE_BULK},
    {"cp.async.bulk.prefetch*", SYNC_HINT, SCOPE_WARP, 0},
    {"cp.*async.bulk.*", SYNC_BULK_COPY, SCOPE_BLOCK, 0},
    {"mapa.*", SYNC_MAP_TO_BLOCK, SCOPE_GRID, 0},
    {"cp.*", SYNC_SPLIT_BARRIER, SCOPE_BLOCK, 0},
    {"st.async.*", SYNC_ASYNC_STORE, SCOPE_GRID, 0},
    {"st.bulk*", SYNC_SPLIT_BARRIER, SCOPE_BLOCK, 0},
    {"ld.*", SYNC_LOAD, SCOPE_GRID, 0},
    {"ldu.*", SYNC_LOAD, SCOPE_GRID, 0},
    {"st.*", SYNC_STORE, SCOPE_GRID, 0},
    {"prefetch*", SYNC_HINT, SCOPE_WARP, 0},
    {"mov.*", SYNC_COMPUTE, SCOPE_WARP, 0},
    {"cvt*", SYNC_COMPUTE, SCOPE_WARP, 0},

    // PTX ISA, Integer Arithmetic, Comparison and Selection, and Logic and Shift Instructions.
    {"a[dn]d.*", SYNC_COMPUTE, SCOPE_WARP, 0},
    {"sub.*", SYNC_COMPUTE, SCOPE_WARP, 0},
    {"m[aiu][dlnx].*", SYNC_COMPUTE, SCOPE_WARP, 0},
    {"div.*", SYNC_COMPUTE, SCOPE_WARP, 0},
    {"rem.*", SYNC_COMPUTE, SCOPE_WARP, 0},
    {"n[eo][gt].*", SYNC_COMPUTE, SCOPE_WARP, 0},
    {"or.*", SYNC_COMPUTE, SCOPE_WARP, 0},
    {"xor.*", SYNC_COMPUTE, SCOPE_WARP, 0},
    {"sh[lr].*", SYNC_COMPUTE, SCOPE_WARP, 0},
    {"selp.*", SYNC_COMPUTE, SCOPE_WARP, 0},
    {"setp.*", SYNC_COMPARE, SCOPE_WARP, 0},

    // PTX ISA, Matrix Multiply-Accumulate Instructions: the warp executes each together.
    {"ldmatrix.*", SYNC_LOAD_MATRIX, SCOPE_WARP, 0},
    {"stmatrix.*", SYNC_STORE_MATRIX, SCOPE_WARP, 0},
    {"movmatrix.*", SYNC_POSSIBLE_BARRIER, SCOPE_WARP, 0},
    {"mma.*", SYNC_POSSIBLE_BARRIER, SCOPE_WARP, 0},
    {"wmma.*", SYNC_POSSIBLE_BARRIER, SCOPE_WARP, 0},

    // PTX ISA, Asynchronous Warpgroup Level Matrix Instructions.
    {"wgmma.mma_async*", SYNC_ASYNC_MULTIPLY, SCOPE_BLOCK, QUEUE_WGMMA},
    {"wgmma.commit_group*", SYNC_COMMIT_GROUP, SCOPE_BLOCK, QUEUE_WGMMA},
    {"wgmma.wait_group*", SYNC_WAIT_GROUP, SCOPE_BLOCK, QUEUE_WGMMA},
    {"wgmma.fence*", SYNC_POSSIBLE_BARRIER, SCOPE_WARP, 0},

    // PTX ISA, TensorCore 5th Generation Instructions. Tensor memory itself is not followed.
    {"tcgen05.mma*", SYNC_ASYNC_MULTIPLY, SCOPE_BLOCK, QUEUE_TCGEN05},
    {"tcgen05.cp*", SYNC_ASYNC_MULTIPLY, SCOPE_BLOCK, QUEUE_TCGEN05},
    {"tcgen05.commit*", SYNC_ARRIVE_AFTER, SCOPE_BLOCK, QUEUE_TCGEN05},
    {"tcgen05.fence*", SYNC_HINT, SCOPE_WARP, 0},
    {"tcgen05.*", SYNC_POSSIBLE_BARRIER, SCOPE_WARP, 0},

    // PTX ISA, Control Flow Instructions.
    {"exit", SYNC_EXIT, SCOPE_WARP, 0},
    {"trap", SYNC_TRAP, SCOPE_WARP, 0},
    {"br[ax]*", SYNC_BRANCH, SCOPE_WARP, 0},
    {"call*", SYNC_BRANCH, SCOPE_WARP, 0},
    {"ret*", SYNC_BRANCH, SCOPE_WARP, 0},
};

static const SyncModel *first_match(const SyncModel *rows, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++) {
        char first = rows[i].name[0];
        if ((first == name[0] || first == '*' || first == '?') &&
            fnmatch(rows[i].name, name, 0) == 0)
            return &rows[i];
    }
    return NULL;
}

const SyncModel *sync_of_call(const char *name) {
    return first_match(calls, sizeof calls / sizeof *calls, name);
}

const SyncModel *sync_of_instruction(const char *opcode) {
    return first_match(instructions, sizeof instructions / sizeof *instructions, opcode);
}

AtomicOperation atomic_operation(SyncEffect effect, const char *name) {
    static const AtomicOperation by_effect[] = {
        [SYNC_ATOMIC_LOAD] = ATOMIC_LOAD,       [SYNC_ATOMIC_WAIT] = ATOMIC_LOAD,
        [SYNC_ATOMIC_STORE] = ATOMIC_STORE,     [SYNC_ATOMIC_EXCHANGE] = ATOMIC_EXCHANGE,
        [SYNC_ATOMIC_COMPARE] = ATOMIC_COMPARE, [SYNC_ATOMIC_ACQUIRE] = ATOMIC_TAKE,
        [SYNC_ATOMIC_RELEASE] = ATOMIC_ADD};
    static const struct {
        const char *name;
        AtomicOperation operation;
    } by_name[] = {{"*[Aa]dd*", ATOMIC_ADD},
                   {"*+*", ATOMIC_ADD},
                   {"*[Ss]ub*", ATOMIC_SUBTRACT},
                   {"*-*", ATOMIC_SUBTRACT},
                   {"*[Ii]nc*", ATOMIC_INCREMENT},
                   {"*[Dd]ec*", ATOMIC_DECREMENT},
                   {"*[Mm]in*", ATOMIC_MIN},
                   {"*[Mm]ax*", ATOMIC_MAX},
                   {"*[Aa]nd*", ATOMIC_AND},
                   {"*&*", ATOMIC_AND},
                   {"*[Xx]or*", ATOMIC_XOR},
                   {"*^*", ATOMIC_XOR},
                   {"*[_.]or*", ATOMIC_OR},
                   {"*Or*", ATOMIC_OR},
                   {"*|*", ATOMIC_OR}};
    if (effect <= SYNC_ATOMIC_RELEASE && by_effect[effect])
        return by_effect[effect];
    for (size_t i = 0; i < sizeof by_name / sizeof *by_name; i++)
        if (fnmatch(by_name[i].name, name, 0) == 0)
            return by_name[i].operation;
    return ATOMIC_OTHER;
}
