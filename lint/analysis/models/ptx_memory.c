// The PTX instructions that read and write memory at once, and cp.async.
#include "lint/analysis/models/ptx_operands.h"

#include "lint/analysis/memory/warp_lanes.h"

#include <string.h>

void ptx_atomic(Assembly *assembly, SyncEffect effect) {
    const IrExpr *source;
    int place = ptx_find_address(assembly, 0);
    const IrType *type = ptx_register_type(assembly, ptx_operand(assembly, 0));
    Atomic atomic = {.effect = effect,
                     .operation = atomic_operation(effect, assembly->now->opcode),
                     .domain = ptx_domain(assembly, DOMAIN_GRID),
                     .memory_order = ptx_memory_order(assembly),
                     .address = ptx_address(assembly, place, &source),
                     .size = ptx_access_size(assembly->now),
                     .operand = ptx_operand_value(assembly, place + 1),
                     .desired = ptx_operand_value(assembly, place + 2),
                     .is_discarded = place == 0};
    atomic.at = access_through(assembly->walk, source, type, assembly->expr->span);
    Term *old = perform_atomic(assembly->walk, &atomic, type);
    if (place > 0)
        ptx_set_result(assembly, old);
}

static bool passes_cache(const Assembly *assembly) {
    return ptx_has(assembly, "cg") || ptx_has(assembly, "cv") || ptx_has(assembly, "volatile");
}

static void record_plain(Assembly *assembly, AccessKind kind, Term *address, int64_t size,
                         Term *value, const IrExpr *source) {
    IrType type = {.kind = TYPE_INT, .size = size, .is_volatile = passes_cache(assembly)};
    record_untyped_access(assembly->walk, kind, address, size, value,
                          access_through(assembly->walk, source, &type, assembly->expr->span));
}

static void run_load(Assembly *assembly) {
    Walk *walk = assembly->walk;
    const IrExpr *source;
    Term *address = ptx_address(assembly, 1, &source);
    int64_t size = ptx_access_size(assembly->now);
    record_plain(assembly, ACCESS_READ, address, size, NULL, source);
    g_auto(GStrv) names = ptx_registers(ptx_operand(assembly, 0));
    int64_t count = g_strv_length(names);
    for (int64_t i = 0; i < count; i++) {
        IrType *type =
            arena_copy(walk->analysis->arena, ptx_register_type(assembly, names[i]), sizeof *type);
        type->is_volatile = passes_cache(assembly);
        // A narrow value is extended to its register by the instruction's type.
        if (type->kind == TYPE_INT && size / count < type->size) {
            type->size = size / count;
            type->is_signed = ptx_type(assembly->now, 0).is_signed;
        }
        ptx_set_register(
            assembly, names[i],
            place_load(walk, term_plus(walk->terms, address, i * size / count), type, NULL));
    }
}

static void write_plain(Assembly *assembly, Term *address, int64_t size, Term *value,
                        const IrExpr *source) {
    Walk *walk = assembly->walk;
    record_plain(assembly, ACCESS_WRITE, address, size, value, source);
    write_anywhere_if_lost(walk, address, assembly->expr->span);
    place_forget(walk, address, term_constant(walk->terms, size), value);
}

static Term *first_stored(Assembly *assembly) {
    g_auto(GStrv) names = ptx_registers(ptx_operand(assembly, 1));
    return ptx_register_value(assembly, names[0] ? names[0] : "");
}

// Volatile accesses to global memory are relaxed atomics in all but name.
void ptx_load_or_store(Assembly *assembly, bool is_load) {
    bool is_shared = strstr(assembly->now->opcode, ".shared");
    if (ptx_memory_order(assembly) != MEMORY_UNSTATED ||
        (ptx_has(assembly, "volatile") && !is_shared)) {
        ptx_atomic(assembly, is_load ? SYNC_ATOMIC_LOAD : SYNC_ATOMIC_STORE);
    } else if (is_load) {
        run_load(assembly);
    } else {
        const IrExpr *source;
        Term *address = ptx_address(assembly, 0, &source);
        write_plain(assembly, address, ptx_access_size(assembly->now), first_stored(assembly),
                    source);
    }
}

// Eight lanes give the rows of each matrix, and every lane holds a part of each.
void ptx_move_matrices(Assembly *assembly, bool is_load) {
    enum { ROW_BYTES = 16 };
    Walk *walk = assembly->walk;
    const IrExpr *source;
    Term *address = ptx_address(assembly, is_load, &source), *path = walk->state.path;
    int64_t matrices = ptx_has(assembly, "x4") ? 4 : ptx_has(assembly, "x2") ? 2 : 1;
    int64_t rows = matrices * (ptx_has(assembly, "m16n16") ? 16 : 8);
    record_possible_sync(walk, SCOPE_WARP);
    state_assume(walk, term_lt(walk->terms, run_lane(walk->terms, walk->run),
                               term_constant(walk->terms, rows)));
    if (is_load)
        record_plain(assembly, ACCESS_READ, address, ROW_BYTES, NULL, source);
    else
        write_plain(assembly, address, ROW_BYTES, first_stored(assembly), source);
    walk->state.path = path;
    record_possible_sync(walk, SCOPE_WARP);
    if (is_load)
        ptx_set_result(assembly, NULL);
}

// A further operand limits the bytes that are read; a predicate there says that none are.
void ptx_copy(Assembly *assembly) {
    Terms *terms = assembly->walk->terms;
    AsyncCopy copy = {.bytes = ptx_operand_value(assembly, 2), .span = assembly->expr->span};
    copy.to = ptx_address(assembly, 0, &copy.to_source);
    copy.from = ptx_address(assembly, 1, &copy.from_source);
    copy.alignment = term_is_constant(copy.bytes) ? copy.bytes->value : 0;
    copy.bytes_read = copy.bytes;
    if (assembly->now->operand_count > 3 + ptx_has(assembly, "L2::cache_hint")) {
        const char *name = ptx_operand(assembly, 3);
        Term *limit = ptx_operand_value(assembly, 3);
        copy.bytes_read = name[0] == '%' || g_ascii_isdigit(name[0])
                              ? term_min(terms, limit, copy.bytes)
                              : term_choice(terms, limit, terms->zero, copy.bytes);
    }
    start_copy(assembly->walk, &copy);
}

void ptx_give_up_addresses(Assembly *assembly) {
    for (int i = ptx_find_address(assembly, 0); i >= 0; i = ptx_find_address(assembly, i + 1)) {
        Term *address = ptx_address(assembly, i, NULL);
        havoc_reachable(assembly->walk, address, false, false, assembly->expr->span);
        write_anywhere_if_lost(assembly->walk, address, assembly->expr->span);
    }
}
