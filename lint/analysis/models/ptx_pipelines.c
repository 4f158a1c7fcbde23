// mbarriers, bulk copies, warpgroup multiplies and clusters. Their meaning is operational, so a
// symbolic walk only notes that a schedule must decide, and a trace gets their steps.
#include "lint/analysis/models/ptx_operands.h"

#include "lint/analysis/memory/warp_lanes.h"
#include "lint/analysis/models/tensor_maps.h"

#include <string.h>

enum { BULK_ALIGNMENT = 16, TENSOR_ALIGNMENT = 128 };

static Term *number(const Assembly *assembly, int64_t value) {
    return term_constant(assembly->walk->terms, value);
}

static Step *add_step(Assembly *assembly, Step step) {
    step.span = assembly->expr->span;
    return trace_step(assembly->walk, step);
}

// A step on the mbarrier that operand `index` addresses.
static Step step_on_mbarrier(Assembly *assembly, StepKind kind, int index) {
    const IrExpr *source;
    Term *address = ptx_address(assembly, index, &source);
    leave_to_schedule(assembly->walk, address, assembly->expr->span);
    return (Step){.kind = kind,
                  .mbarrier = trace_place(assembly->walk, address),
                  .domain = ptx_domain(assembly, DOMAIN_BLOCK),
                  .memory_order = ptx_memory_order(assembly),
                  .name = pointer_name(source)};
}

static void arrive(Assembly *assembly) {
    Walk *walk = assembly->walk;
    int place = ptx_find_address(assembly, 0);
    Step step = step_on_mbarrier(assembly, STEP_ARRIVE, place);
    Term *amount = assembly->now->operand_count > place + 1 ? ptx_operand_value(assembly, place + 1)
                                                            : walk->terms->one;
    bool has_bytes = ptx_has(assembly, "expect_tx") || ptx_has(assembly, "complete_tx");
    bool arrives = g_str_has_prefix(assembly->now->modifiers[0], "arrive");
    step.count = !has_bytes ? amount : number(assembly, arrives);
    step.bytes = has_bytes
                     ? term_scale(walk->terms, amount, ptx_has(assembly, "expect_tx") ? 1 : -1)
                     : walk->terms->zero;
    // A dropped arrival is missing from the phases that follow.
    step.value = ptx_has(assembly, "arrive_drop") ? step.count : walk->terms->zero;
    Step *added = add_step(assembly, step);
    if (place > 0)
        ptx_set_result(assembly, walk->trace ? trace_result(walk, added, &type_size) : NULL);
}

// A token is taken to be the number of its phase, so both forms ask about a parity.
static void test(Assembly *assembly) {
    static const IrType truth = {.kind = TYPE_BOOL, .size = 1};
    Walk *walk = assembly->walk;
    Step step = step_on_mbarrier(assembly, STEP_TEST, 1);
    step.index = ptx_operand_value(assembly, 2);
    Step *added = add_step(assembly, step);
    ptx_set_result(assembly, walk->trace ? trace_result(walk, added, &truth) : NULL);
}

static void run_with_count(Assembly *assembly, StepKind kind, AsyncQueue queue, Term *count) {
    Step step = step_on_mbarrier(assembly, kind, 0);
    step.queue = queue;
    step.count = count;
    add_step(assembly, step);
}

typedef struct {
    Term *to, *from; // NULL for the tensor of a map that is not known
    const IrExpr *to_source, *from_source;
    Term *bytes;    // NULL when not known
    Term *mbarrier; // NULL for a copy in a bulk group
    Term *blocks;   // the mask of a multicast, or NULL
    bool is_tensor, is_store, reduces;
} BulkCopy;

static void trace_side(Assembly *assembly, const BulkCopy *copy, bool is_target, Term *address) {
    Walk *walk = assembly->walk;
    Step step = {.kind = !is_target      ? STEP_READ
                         : copy->reduces ? STEP_ATOMIC
                                         : STEP_WRITE,
                 .operation = ATOMIC_OTHER,
                 .domain = DOMAIN_GRID,
                 .bytes = copy->bytes ? copy->bytes : number(assembly, BULK_ALIGNMENT),
                 .is_async = true,
                 .span = assembly->expr->span};
    if (!address)
        return;
    // Where in its tensor a box lies is not followed.
    if (copy->is_tensor && is_target == copy->is_store)
        address = term_add(walk->terms, address, ptx_unknown(assembly, &type_size));
    trace_access(walk, step, address, is_target ? copy->to_source : copy->from_source);
}

static void trace_one_copy(Assembly *assembly, const BulkCopy *copy, Term *to, Term *mbarrier) {
    Walk *walk = assembly->walk;
    add_step(assembly, (Step){.kind = STEP_START,
                              .queue = mbarrier ? QUEUE_NONE : QUEUE_BULK,
                              .mbarrier = mbarrier ? trace_place(walk, mbarrier) : (Place){0},
                              .bytes = mbarrier ? copy->bytes : NULL,
                              .name = copy->is_tensor ? "tensor copy" : "bulk copy"});
    if (mbarrier)
        trace_side(assembly, copy, true, to);
    trace_side(assembly, copy, false, copy->from);
    if (!mbarrier)
        trace_side(assembly, copy, true, to);
}

// A multicast has the same target and the same mbarrier in each block of its mask.
static void trace_copy(Assembly *assembly, const BulkCopy *copy) {
    Walk *walk = assembly->walk;
    Terms *terms = walk->terms;
    Term *path = walk->state.path, *size = run_cluster_size(terms, walk->run);
    if (ptx_has(assembly, "cta_group::2") || (copy->blocks && !size)) {
        add_step(assembly, (Step){.kind = STEP_LOST});
        return;
    }
    if (!copy->blocks)
        trace_one_copy(assembly, copy, copy->to, copy->mbarrier);
    for (int64_t rank = 0; copy->blocks && rank < size->value; rank++) {
        state_assume(walk, term_bit_and(terms, copy->blocks, number(assembly, INT64_C(1) << rank)));
        trace_one_copy(assembly, copy,
                       trace_address_in_block(walk, copy->to, number(assembly, rank)),
                       trace_address_in_block(walk, copy->mbarrier, number(assembly, rank)));
        walk->state.path = path;
    }
}

// Bounds and alignment need no schedule.
static void record_side(Assembly *assembly, const BulkCopy *copy, bool is_target) {
    Walk *walk = assembly->walk;
    Term *address = is_target ? copy->to : copy->from;
    bool is_map = copy->is_tensor && is_target == copy->is_store;
    if (!address)
        return;
    if (is_target || is_map)
        leave_to_schedule(walk, address, assembly->expr->span);
    if (!is_map)
        record_scheduled_range(walk, is_target ? ACCESS_WRITE : ACCESS_READ, address,
                               copy->bytes ? copy->bytes : number(assembly, BULK_ALIGNMENT),
                               copy->is_tensor ? TENSOR_ALIGNMENT : BULK_ALIGNMENT,
                               is_target ? copy->to_source : copy->from_source,
                               assembly->expr->span);
}

// The first state space of the opcode is the target's.
static bool goes_to_global(const Assembly *assembly) {
    const char *global = strstr(assembly->now->opcode, ".global");
    const char *shared = strstr(assembly->now->opcode, ".shared");
    return global && shared && global < shared;
}

static void copy_in_bulk(Assembly *assembly) {
    Walk *walk = assembly->walk;
    BulkCopy copy = {.is_tensor = ptx_has(assembly, "tensor"),
                     .is_store = goes_to_global(assembly),
                     .reduces = ptx_has(assembly, "reduce")};
    copy.to = ptx_address(assembly, 0, &copy.to_source);
    copy.from = ptx_address(assembly, 1, &copy.from_source);
    if (copy.is_tensor) {
        Term **side = copy.is_store ? &copy.to : &copy.from;
        TensorMap map = tensor_map_at(walk, *side);
        bool is_box =
            !strstr(assembly->now->opcode, "im2col") && !strstr(assembly->now->opcode, "tile::");
        *side = map.tensor;
        copy.bytes = is_box ? map.box_bytes : NULL;
    } else {
        copy.bytes = ptx_operand_value(assembly, 2);
    }
    int place = ptx_find_address(assembly, 2), last = assembly->now->operand_count - 1;
    last -= ptx_has(assembly, "L2::cache_hint");
    if (place >= 0) {
        copy.mbarrier = ptx_address(assembly, place, NULL);
        leave_to_schedule(walk, copy.mbarrier, assembly->expr->span);
        if (last > place && *ptx_operand(assembly, last) != '{')
            copy.blocks = ptx_operand_value(assembly, last);
    }
    if (walk->trace) {
        trace_copy(assembly, &copy);
        return;
    }
    record_side(assembly, &copy, false);
    record_side(assembly, &copy, true);
}

// st.async [target], value, [mbarrier];
static void store_asynchronously(Assembly *assembly) {
    BulkCopy copy = {.bytes = number(assembly, ptx_access_size(assembly->now)),
                     .reduces = assembly->now->opcode[0] == 'r'};
    int place = ptx_find_address(assembly, 1);
    copy.to = ptx_address(assembly, 0, &copy.to_source);
    leave_to_schedule(assembly->walk, copy.to, assembly->expr->span);
    add_step(assembly,
             (Step){.kind = place < 0 ? STEP_LOST : STEP_START,
                    .mbarrier = trace_place(assembly->walk, ptx_address(assembly, place, NULL)),
                    .bytes = copy.bytes,
                    .is_generic = true,
                    .name = "asynchronous store"});
    if (assembly->walk->trace)
        trace_side(assembly, &copy, true, copy.to);
}

// PTX ISA, Matrix Descriptor Format: each field is 14 bits, in units of 16 bytes.
static Term *descriptor_field(const Assembly *assembly, Term *descriptor, int shift) {
    Terms *terms = assembly->walk->terms;
    Term *field = term_div(terms, descriptor, number(assembly, INT64_C(1) << shift));
    return term_scale(terms, term_mod(terms, field, number(assembly, 1 << 14)), 16);
}

// Reads the first 16 bytes of `count` groups of eight rows, from group `first`. No swizzle moves
// those, so they are surely among the bytes that the instruction reads.
static void read_matrix(Assembly *assembly, int operand, Term *first, int64_t count) {
    enum { STRIDE_FIELD = 32 };
    Walk *walk = assembly->walk;
    if (strchr("{[", *ptx_operand(assembly, operand)))
        return;
    Term *descriptor = ptx_operand_value(assembly, operand);
    Term *stride = descriptor_field(assembly, descriptor, STRIDE_FIELD);
    Term *start = term_add(walk->terms, descriptor_field(assembly, descriptor, 0),
                           term_mul(walk->terms, first, stride));
    add_step(assembly,
             (Step){.kind = STEP_READ,
                    .place = {NULL, trace_address_in_block(walk, start,
                                                           number(assembly, walk->trace->rank))},
                    .bytes = number(assembly, BULK_ALIGNMENT),
                    .count = number(assembly, count),
                    .index = stride,
                    .is_async = true});
}

// The last operands of a multiply of 16-bit numbers say which matrices are transposed.
static bool is_transposed(Assembly *assembly, int from_end) {
    enum { WITHOUT_TRANSPOSES = 6 };
    int count = assembly->now->operand_count;
    return count > WITHOUT_TRANSPOSES &&
           !term_is_false(ptx_operand_value(assembly, count - from_end));
}

// Each warp needs its own 16 rows of A, and all of B. Its first lane stands for it.
static void multiply_in_warpgroup(Assembly *assembly) {
    enum { ROWS = 8, WARPS = 4 };
    Walk *walk = assembly->walk;
    Terms *terms = walk->terms;
    const char *shape = strstr(assembly->now->opcode, ".m64n");
    int64_t columns = shape ? g_ascii_strtoll(shape + strlen(".m64n"), NULL, 10) : ROWS;
    Term *warp = term_div(terms, walk->run->thread_rank, number(assembly, WARP_SIZE));
    Term *path = walk->state.path;
    record_possible_sync(walk, SCOPE_WARP);
    state_assume(walk, term_eq(terms, run_lane(terms, walk->run), terms->zero));
    const Step *start =
        add_step(assembly, (Step){.kind = STEP_START, .queue = QUEUE_WGMMA, .name = "wgmma"});
    if (start && assembly->expr->integer > 0)
        accumulator_start(walk, assembly->operands[0], start);
    if (is_transposed(assembly, 2))
        read_matrix(assembly, 1, terms->zero, 1);
    else
        read_matrix(assembly, 1,
                    term_scale(terms, term_mod(terms, warp, number(assembly, WARPS)), 2), 2);
    read_matrix(assembly, 2, terms->zero,
                is_transposed(assembly, 1) ? 1 : CLAMP(columns / ROWS, 1, 32));
    walk->state.path = path;
}

static void start_tcgen05(Assembly *assembly) {
    Term *zero = assembly->walk->terms->zero;
    add_step(assembly, (Step){.kind = ptx_has(assembly, "cta_group::2") ? STEP_LOST : STEP_START,
                              .queue = QUEUE_TCGEN05,
                              .name = "tcgen05 operation"});
    read_matrix(assembly, 1, zero, 1);
    if (ptx_has(assembly, "mma"))
        read_matrix(assembly, 2, zero, 1);
}

static void await_group(Assembly *assembly, AsyncQueue queue) {
    add_step(assembly, (Step){.kind = STEP_AWAIT,
                              .queue = queue,
                              .count = ptx_operand_value(assembly, 0),
                              .awaits_reads = ptx_has(assembly, "read")});
    if (queue != QUEUE_WGMMA || !assembly->walk->trace)
        return;
    accumulators_await(assembly->walk->trace, ptx_operand_value(assembly, 0));
    // The multiply is one operation of four warps, so it ends for all of them at once.
    add_step(assembly, (Step){.kind = STEP_WARPGROUP_MEETING, .orders_no_store = true});
}

static void meet_in_cluster(Assembly *assembly) {
    Walk *walk = assembly->walk;
    add_step(assembly, (Step){.kind = !run_cluster_size(walk->terms, walk->run) ? STEP_LOST
                                      : ptx_has(assembly, "wait")               ? STEP_GROUP_WAIT
                                                                                : STEP_GROUP_ARRIVE,
                              .domain = DOMAIN_CLUSTER,
                              .memory_order = ptx_memory_order(assembly)});
}

static void map_to_block(Assembly *assembly) {
    Walk *walk = assembly->walk;
    Term *address = ptx_operand_value(assembly, 1);
    if (walk->trace && !run_cluster_size(walk->terms, walk->run))
        add_step(assembly, (Step){.kind = STEP_LOST});
    leave_to_schedule(walk, address, assembly->expr->span);
    ptx_set_result(
        assembly,
        walk->trace ? trace_address_in_block(walk, address, ptx_operand_value(assembly, 2)) : NULL);
}

static void run_multiply(Assembly *assembly, bool is_wgmma) {
    if (assembly->walk->trace)
        (is_wgmma ? multiply_in_warpgroup : start_tcgen05)(assembly);
    ptx_set_result(assembly, NULL);
}

void ptx_pipeline(Assembly *assembly, const SyncModel *model) {
    Walk *walk = assembly->walk;
    AsyncQueue queue = (AsyncQueue)model->index;
    if (model->effect != SYNC_MAP_TO_BLOCK && model->effect != SYNC_MBARRIER_INIT)
        order_by_schedule(walk, ptx_domain(assembly, DOMAIN_BLOCK) > DOMAIN_BLOCK ? SCOPE_GRID
                                                                                  : model->scope);
    walk->run->ordering.needs_schedule = true;
    switch (model->effect) {
    case SYNC_MBARRIER_INIT:
        run_with_count(assembly, STEP_INIT, QUEUE_NONE, ptx_operand_value(assembly, 1));
        break;
    case SYNC_MBARRIER_ARRIVE:
        arrive(assembly);
        break;
    case SYNC_MBARRIER_TEST:
        test(assembly);
        break;
    case SYNC_ARRIVE_AFTER:
        run_with_count(assembly,
                       assembly->now->operand_count > 1 || ptx_has(assembly, "cta_group::2")
                           ? STEP_LOST
                           : STEP_ARRIVE_AFTER,
                       queue, number(assembly, queue != QUEUE_COPY || ptx_has(assembly, "noinc")));
        break;
    case SYNC_BULK_COPY:
        copy_in_bulk(assembly);
        break;
    case SYNC_ASYNC_STORE:
        store_asynchronously(assembly);
        break;
    case SYNC_ASYNC_MULTIPLY:
        run_multiply(assembly, queue == QUEUE_WGMMA);
        break;
    case SYNC_COMMIT_GROUP:
        add_step(assembly, (Step){.kind = STEP_COMMIT, .queue = queue});
        if (queue == QUEUE_WGMMA && walk->trace)
            accumulators_commit(walk->trace);
        break;
    case SYNC_WAIT_GROUP:
        await_group(assembly, queue);
        break;
    case SYNC_CLUSTER_BARRIER:
        meet_in_cluster(assembly);
        break;
    default:
        map_to_block(assembly);
        break;
    }
}
