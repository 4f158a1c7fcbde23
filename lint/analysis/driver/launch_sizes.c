#include "lint/analysis/driver/launch_sizes.h"

#include "lint/analysis/kernel/footprint.h"
#include "lint/analysis/memory/contents.h"

typedef struct {
    Terms *terms;
    const Launch *launch;
    Substitution *known;
    bool takes_unseen;
    GPtrArray *numbers, *lengths; // that the kernel is given, and of the buffers that it is given
    Sizes sizes;
} SizeScan;

static void add_given(SizeScan *scan, Analysis *analysis, Term *value) {
    const Object *object = object_at(analysis, value);
    if (!object || object->size)
        g_ptr_array_add(object ? scan->lengths : scan->numbers,
                        substitute(scan->known, object ? object->size : value));
}

static bool is_among(Terms *terms, const GPtrArray *list, const Term *size) {
    for (guint i = 0; i < list->len; i++)
        if (term_contains(terms, list->pdata[i], size))
            return true;
    return false;
}

static bool is_given(const SizeScan *scan, const Term *size) {
    return is_among(scan->terms, scan->numbers, size) || is_among(scan->terms, scan->lengths, size);
}

static const Size *find_size(const SizeScan *scan, const Term *symbol) {
    for (int i = 0; i < scan->sizes.count; i++)
        if (scan->sizes.items[i].symbol == symbol)
            return &scan->sizes.items[i];
    return NULL;
}

static void add_size(SizeScan *scan, Size size) {
    Term *symbol = size.symbol;
    bool is_unseen = !size_is_free(symbol);
    if (find_size(scan, symbol) || scan->sizes.count == MOST_SIZES || size_is_callers(symbol) ||
        (symbol->symbol->traits & (TRAIT_ADDRESS | TRAIT_PITCH)) ||
        (is_unseen && !scan->takes_unseen))
        return;
    scan->sizes.items[scan->sizes.count++] = size;
    scan->sizes.block_count += size.is_block;
    scan->sizes.has_unseen |= is_unseen;
}

static Term *extent_at(const SizeScan *scan, int index) {
    return substitute(scan->known, launch_extent(scan->launch, index));
}

// A count of blocks or threads that nothing else is derived from says nothing about the work.
static bool is_bare_extent(const SizeScan *scan, const Term *size) {
    int uses = 0;
    for (int i = 0; i < AXES; i++)
        uses += extent_at(scan, i) == size
                    ? 1
                    : 2 * term_contains(scan->terms, extent_at(scan, i), size);
    return uses == 1 && !is_given(scan, size) &&
           !term_contains(scan->terms, scan->launch->shared_bytes, size);
}

static bool divides_grid(const SizeScan *scan, Term *threads) {
    Valuation large = {.terms = scan->terms};
    valuation_complete(&large, extent_at(scan, 3), 1 << 20);
    return valuation_with(large, threads, 64, extent_at(scan, 3)) <
           valuation_with(large, threads, 32, extent_at(scan, 3));
}

// min(n, limit), where the kernel gets `n` and not the limit: that is the block's usual size.
static Term *cap_of(const SizeScan *scan, Term *threads) {
    for (int i = 0; i < 2 && threads->kind == TERM_MIN; i++)
        if (threads->args[i]->kind == TERM_SYMBOL && !is_given(scan, threads->args[i]) &&
            is_given(scan, term_part(threads->args[!i], 0)))
            return threads->args[i];
    return NULL;
}

// A number from unseen code is a size if the kernel gets it too, or a grid is rounded up over it.
// A device's properties are neither.
static void add_sizes_of_extent(SizeScan *scan, Term *extent) {
    // ceil(sqrt(blocks)) folds a count of blocks into two axes.
    if (extent->traits & TRAIT_REAL) {
        g_autoptr(GPtrArray) pieces = term_pieces(scan->terms, extent, TRAIT_REAL);
        for (guint i = 0; i < pieces->len; i++) {
            const Term *piece = pieces->pdata[i];
            Term *folded = piece->kind == TERM_REAL_OP && piece->value == REAL_SQRT
                               ? term_real_op(scan->terms, REAL_CEIL, piece->args[0], NULL)
                               : NULL;
            if (folded && folded->kind == TERM_REAL_OP && folded->value == REAL_FROM_INT)
                add_sizes_of_extent(scan, folded->args[0]);
        }
        return;
    }
    g_autoptr(GPtrArray) symbols = term_symbols(scan->terms, extent, SIZE_TRAITS);
    for (guint i = 0; i < symbols->len && (size_is_free(extent) || scan->takes_unseen); i++) {
        Term *symbol = symbols->pdata[i];
        if (!is_bare_extent(scan, symbol) && (size_is_free(extent) || is_given(scan, symbol) ||
                                              plain_steps(scan->terms, extent, symbol).rounds_up)) {
            add_size(scan, (Size){symbol, extent, false, false});
            scan->sizes.has_unseen |= !size_is_free(extent) && find_size(scan, symbol);
        }
    }
}

// A buffer of `rows * cols` shows that the two are separate dimensions, and not a count and a
// capacity. Under a fixed grid, a buffer's count is what the threads stride over.
static void add_sizes_of_buffers(SizeScan *scan, bool is_grid_fixed) {
    for (guint i = 0; i < scan->lengths->len; i++) {
        Term *length = scan->lengths->pdata[i];
        Term *own = term_part_count(length) == 1 ? term_part(length, 0) : length;
        if (own->kind != TERM_SYMBOL || (own->traits & (TRAIT_GUESS | TRAIT_FIXED)))
            continue;
        if (is_grid_fixed && size_is_free(own) && g_ptr_array_find(scan->numbers, own, NULL))
            add_size(scan, (Size){own, NULL, false, false});
        for (guint j = 0; j < scan->lengths->len; j++) {
            const Term *product = term_part(scan->lengths->pdata[j], 0);
            const Size *partner = product->kind == TERM_PRODUCT && product->count == 2 &&
                                          (product->args[0] == own || product->args[1] == own)
                                      ? find_size(scan, product->args[product->args[0] == own])
                                      : NULL;
            if (partner && partner->count)
                add_size(scan,
                         (Size){own,
                                term_replace(scan->terms, partner->count, partner->symbol, own),
                                false, false});
        }
    }
}

static void add_all_of(SizeScan *scan, Term *term) {
    g_autoptr(GPtrArray) symbols = term_symbols(scan->terms, term, TRAITS_FREE);
    for (guint i = 0; i < symbols->len; i++)
        add_size(scan, (Size){symbols->pdata[i], symbols->pdata[i], false, false});
}

// The launch's own steps are looked at in any case, so the loop's take their place.
static void add_size_of_loop(SizeScan *scan, Term *symbol, Term *count) {
    Size *known = (Size *)find_size(scan, symbol);
    if (known && !known->is_block && known->count == extent_at(scan, 0))
        known->count = count;
    add_size(scan, (Size){.symbol = symbol, .count = count});
}

// for (k = 0; k < (n + 15) / 16; k++) rounds `n` as a grid does. And for (k = window; k < n; k++)
// compares a number that the host has checked on one side with a buffer's dimension.
static void add_sizes_of_loops(SizeScan *scan, const Access *access) {
    Terms *terms = scan->terms;
    for (int i = 0; i < term_conjunct_count(access->guard); i++) {
        Term *counter, *count = loop_count(terms, term_conjunct(access->guard, i), &counter);
        if (!count || !size_is_free(count))
            continue;
        g_autoptr(GPtrArray) symbols = term_symbols(terms, count, TRAITS_FREE);
        for (guint j = 0; j < symbols->len; j++) {
            Term *symbol = symbols->pdata[j], *length = access->object->size;
            if (plain_steps(terms, count, symbol).rounds_up)
                add_size_of_loop(scan, symbol, count);
            if (symbols->len == 2 &&
                valuation_with((Valuation){.terms = terms}, symbol, 1, count) <
                    valuation_with((Valuation){.terms = terms}, symbol, 0, count) &&
                access->object->origin && length && size_is_free(length) &&
                !is_among(terms, scan->lengths, symbol) &&
                term_contains(terms, length, symbols->pdata[!j]) &&
                term_contains(terms, scan->launch->path, symbol)) {
                add_all_of(scan, length);
                add_all_of(scan, symbol);
            }
        }
    }
}

// CHECK(b.size(0) == width), where `width` is b.size(0), was meant to tie another size to it.
static void add_untied_sizes(SizeScan *scan, const HostWalk *host) {
    for (guint i = 0; i < host->self_comparisons->len; i++) {
        Term *size = substitute(scan->known, host->self_comparisons->pdata[i]);
        for (guint j = 0; j < scan->lengths->len && is_among(scan->terms, scan->numbers, size);
             j++) {
            Term *length = scan->lengths->pdata[j];
            g_autoptr(GPtrArray) symbols = term_symbols(scan->terms, length, TRAITS_FREE);
            for (guint k = 0; k < symbols->len && symbols->len > 1 && size_is_free(length); k++) {
                if (!is_among(scan->terms, scan->numbers, symbols->pdata[k]) &&
                    !term_contains(scan->terms, scan->launch->path, symbols->pdata[k]) &&
                    !term_contains(scan->terms, length, size)) {
                    add_all_of(scan, length);
                    add_all_of(scan, size);
                }
            }
        }
    }
}

static bool has_too_few_shared_bytes(const KernelRun *symbolic, int64_t bytes_each) {
    for (guint i = 0; i < symbolic->accesses->len; i++) {
        const Access *access = symbolic->accesses->pdata[i];
        if (access->object->variable &&
            access->object->variable->storage == STORAGE_DYNAMIC_SHARED &&
            access->size > bytes_each)
            return true;
    }
    return false;
}

Sizes launch_sizes(Analysis *analysis, const Launch *launch, const KernelRun *symbolic,
                   Substitution *known, Scenario scenario) {
    g_autoptr(GPtrArray) numbers = g_ptr_array_new();
    g_autoptr(GPtrArray) lengths = g_ptr_array_new();
    SizeScan scan = {analysis->terms, launch,  known,       scenario.takes_unseen,
                     numbers,         lengths, {.count = 0}};
    for (int i = 0; i < launch->kernel->parameter_count; i++) {
        const Contents *members = launch_members(analysis, launch, i);
        for (int j = 0; members && j < members->count; j++)
            add_given(&scan, analysis, members->cells[j].value);
        if (!ir_is_aggregate(launch->kernel->parameters[i]->type))
            add_given(&scan, analysis, launch->arguments[i]);
    }
    for (int i = 0; i < 3; i++) {
        Term *threads = extent_at(&scan, i), *symbol = term_part(threads, 0);
        g_autoptr(GPtrArray) parts = term_symbols(scan.terms, threads, TRAITS_FREE);
        if (parts->len > 2 && presume(analysis, PRESUMED_FITTED_BLOCK, launch->span))
            return (Sizes){0};
        if (term_part_count(threads) == 1 && symbol->kind == TERM_SYMBOL &&
            !is_bare_extent(&scan, symbol) &&
            (size_is_free(symbol) || (symbol == threads && !is_given(&scan, symbol))))
            add_size(&scan, (Size){symbol, threads, true, !divides_grid(&scan, symbol)});
        Term *cap = i == 0 ? cap_of(&scan, threads) : NULL;
        if (cap)
            add_size(&scan, (Size){cap, threads, true, false});
    }
    bool is_grid_fixed = true;
    for (int i = 0; i < AXES; i++) {
        add_sizes_of_extent(&scan, extent_at(&scan, i));
        is_grid_fixed &= term_is_constant(extent_at(&scan, i));
    }
    add_sizes_of_buffers(&scan, is_grid_fixed);
    scan.takes_unseen |= scenario.probe != 0;
    for (guint i = 0; scenario.probe && i < scenario.probed->len; i++)
        add_size(&scan, (Size){.symbol = scenario.probed->pdata[i]});
    if (!symbolic)
        return scan.sizes;
    Term *shared = substitute(known, launch->shared_bytes), *count = term_part(shared, 0);
    if (term_part_count(shared) == 1 && count->kind == TERM_SYMBOL && is_given(&scan, count) &&
        has_too_few_shared_bytes(symbolic, term_factor(shared, 0)))
        add_size(&scan, (Size){count, NULL, false, false});
    g_autoptr(GHashTable) guards = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < symbolic->accesses->len; i++) {
        const Access *access = symbolic->accesses->pdata[i];
        if (access->object->space != SPACE_THREAD && g_hash_table_add(guards, access->guard))
            add_sizes_of_loops(&scan, access);
    }
    add_untied_sizes(&scan, symbolic->host);
    return scan.sizes;
}
