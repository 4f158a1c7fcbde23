// Cooperative groups.
#include "lint/analysis/models/ordering_models.h"

#include "lint/cuda/arch.h"

#include <string.h>

typedef enum { GROUP_UNKNOWN, GROUP_CLUSTER, GROUP_TILE, GROUP_BLOCK, GROUP_GRID } GroupKind;

typedef struct {
    GroupKind kind;
    int64_t size; // of a tile; 0 when unknown
} Group;

// A static method names its class; any other function is given the group first.
static Group group_of(const Call *call) {
    const IrType *type = parameter_type(call, 0);
    type = type->kind == TYPE_POINTER ? type->element : type;
    bool is_given =
        call->count > 0 && type->library_name && strstr(type->library_name, "cooperative_groups::");
    const char *name = is_given ? type->library_name : call->function->name;
    if (strstr(name, "tile"))
        return (Group){GROUP_TILE,
                       is_given && type->count ? type->count : call->function->template_integer};
    if (strstr(name, "coalesced_group"))
        return (Group){GROUP_TILE, 0};
    if (strstr(name, "cluster_group"))
        return (Group){GROUP_CLUSTER, 0};
    if (strstr(name, "thread_block"))
        return (Group){GROUP_BLOCK, 0};
    return (Group){strstr(name, "::grid_group") ? GROUP_GRID : GROUP_UNKNOWN, 0};
}

static int64_t volume(const int64_t *extent) {
    return extent[0] * extent[1] * extent[2];
}

static Term *block_rank(const Walk *walk) {
    Term *rank = walk->terms->zero;
    for (int axis = 3; axis-- > 0;)
        rank = term_add(walk->terms, walk->run->block_index[axis],
                        term_mul(walk->terms, rank, run_grid_extent(walk->terms, walk->run, axis)));
    return rank;
}

static Barrier meeting_of(const Call *call, Group group) {
    return (Barrier){.name = group.kind == GROUP_TILE ? method_name(call) : "sync",
                     .scope = group.kind == GROUP_TILE    ? SCOPE_WARP
                              : group.kind == GROUP_BLOCK ? SCOPE_BLOCK
                                                          : SCOPE_GRID,
                     .group = group.size,
                     .span = call->expr->span};
}

static void synchronise(const Call *call, Group group) {
    if (group.kind == GROUP_CLUSTER) {
        static const IrFunction sync = {.name = "cooperative_groups::cluster_group::sync"};
        call_as_ptx(&(Call){.walk = call->walk, .expr = call->expr, .function = &sync});
    } else if (group.kind == GROUP_BLOCK || group.kind == GROUP_GRID || group.size)
        record_barrier(call->walk, meeting_of(call, group));
    else
        record_possible_sync(call->walk, group.kind == GROUP_TILE ? SCOPE_WARP : SCOPE_GRID);
}

// Each does what the intrinsic beside it does, as far as the lanes' values go.
static const SyncModel *collective_named(const char *method) {
    static const char *const kin[][2] = {{"shfl", "__shfl_sync"},
                                         {"shfl_up", "__shfl_up_sync"},
                                         {"shfl_down", "__shfl_down_sync"},
                                         {"shfl_xor", "__shfl_xor_sync"},
                                         {"any", "__any_sync"},
                                         {"all", "__all_sync"},
                                         {"ballot", "__any_sync"},
                                         {"reduce", "__reduce_add_sync"},
                                         {"match_any", "__match_any_sync"},
                                         {"match_all", "__match_all_sync"},
                                         {"inclusive_scan", "__shfl_up_sync"},
                                         {"exclusive_scan", "__shfl_up_sync"}};
    for (size_t i = 0; i < G_N_ELEMENTS(kin); i++)
        if (g_str_equal(kin[i][0], method))
            return sync_of_call(kin[i][1]);
    return NULL;
}

// A group of several warps exchanges through shared memory, behind barriers.
static Term *call_collective(const Call *call, Group group, const SyncModel *model) {
    if (group.kind == GROUP_TILE && group.size && group.size <= WARP_SIZE)
        return exchange_values(call, model, meeting_of(call, group));
    if (group.kind == GROUP_TILE && !group.size)
        record_possible_exchange(call->walk);
    else
        synchronise(call, group);
    return unknown_result(call, TRAIT_COLLECTIVE);
}

// Each copy is a group of its own, and a wait ends with the threads meeting.
static bool call_copying(const Call *call, Group group, const char *method) {
    enum { MOST_COPY_ARGUMENTS = 5 };
    Walk *walk = call->walk;
    if (g_str_equal(method, "memcpy_async") && call->count <= MOST_COPY_ARGUMENTS) {
        call_copy(call, 1, false);
        commit_copies(walk);
        return true;
    }
    if (call->count != 1 || (!g_str_equal(method, "wait") && !g_str_equal(method, "wait_prior")))
        return false;
    await_copies(walk, term_constant(walk->terms, call->function->template_integer));
    synchronise(call, group);
    return true;
}

static Term *give_extent(const Call *call, Term *const *indices, const int64_t *sizes) {
    Walk *walk = call->walk;
    for (int axis = 0; axis < 3; axis++)
        place_store(walk, term_plus(walk->terms, call->destination, axis * type_int.size),
                    &type_int, indices ? indices[axis] : term_constant(walk->terms, sizes[axis]),
                    NULL);
    return call->destination;
}

static Term *query_extent(const Call *call, const char *method) {
    const KernelRun *run = call->walk->run;
    if (g_str_equal(method, "thread_index"))
        return give_extent(call, run->thread, NULL);
    if (g_str_equal(method, "group_index"))
        return give_extent(call, run->block_index, NULL);
    if (g_str_equal(method, "group_dim") || g_str_equal(method, "dim_threads"))
        return give_extent(call, NULL, run->block);
    return NULL;
}

static Term *query(const Call *call, Group group, const char *method) {
    Walk *walk = call->walk;
    Terms *terms = walk->terms;
    const KernelRun *run = walk->run;
    int64_t threads = volume(run->block);
    int64_t size = group.kind == GROUP_BLOCK || group.kind == GROUP_GRID ? threads : group.size;
    Term *all = term_constant(terms, size);
    for (int axis = 0; axis < 3 && group.kind == GROUP_GRID; axis++)
        all = term_mul(terms, all, run_grid_extent(walk->terms, walk->run, axis));
    if (!size)
        return NULL;
    if (call->destination)
        return group.kind == GROUP_BLOCK ? query_extent(call, method) : NULL;
    if (g_str_equal(method, "size") || g_str_equal(method, "num_threads") ||
        g_str_equal(method, "group_size"))
        return all;
    if (g_str_equal(method, "thread_rank"))
        return group.kind == GROUP_GRID
                   ? term_add_scaled(terms, run->thread_rank, block_rank(walk), threads)
                   : term_mod(terms, run->thread_rank, term_constant(terms, size));
    if (g_str_equal(method, "block_rank"))
        return block_rank(walk);
    // These count within the parent, which is presumed the block only when no tile is one.
    if (g_str_equal(method, "meta_group_rank") && size >= walk->widest_tile)
        return term_div(terms, run->thread_rank, term_constant(terms, size));
    if (g_str_equal(method, "meta_group_size") && size >= walk->widest_tile)
        return term_constant(terms, (threads + size - 1) / size);
    return NULL;
}

Term *leads_group(const Call *call) {
    Terms *terms = call->walk->terms;
    Group group = group_of(call);
    Term *rank = call->walk->run->thread_rank;
    if (group.kind == GROUP_TILE && group.size)
        rank = term_mod(terms, rank, term_constant(terms, group.size));
    else if (group.kind != GROUP_BLOCK)
        rank = value_of_thread(call->walk, TRAIT_GUESS);
    return term_eq(terms, rank, terms->zero);
}

Term *call_group(const Call *call) {
    Walk *walk = call->walk;
    if (!g_str_has_prefix(call->function->name, "cooperative_groups::"))
        return NULL;
    const char *method = method_name(call);
    Group group = group_of(call);
    const SyncModel *collective = collective_named(method);
    if (collective)
        return call_collective(call, group, collective);
    if (g_str_equal(method, "sync") || g_str_equal(method, "synchronize")) {
        synchronise(call, group);
        return walk->terms->zero;
    }
    if (call_copying(call, group, method))
        return walk->terms->zero;
    if (g_str_equal(method, "tiled_partition"))
        walk->widest_tile = MAX(walk->widest_tile, call->function->template_integer);
    Term *value = query(call, group, method);
    if (value)
        return value;
    if (strstr(method, "wait") || strstr(method, "barrier") || strstr(method, "async")) {
        record_unseen_sync(walk, group.kind == GROUP_BLOCK ? SCOPE_BLOCK : SCOPE_GRID);
        return NULL;
    }
    return unknown_result(call, TRAIT_GUESS);
}
