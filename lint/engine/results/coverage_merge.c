#include "lint/engine/results/coverage_merge.h"

#include <string.h>

struct CoverageMerger {
    RunCoverage all;
    GHashTable *kernel_at;          // by Span
    GHashTable *kernels, *launches; // the spans that count
    GHashTable *known;              // what has been copied, by a text that names it
};

static guint hash_span(const void *key) {
    const Span *span = key;
    return g_direct_hash(span->file) ^ ((guint)span->line * 257 + (guint)span->column);
}

static gboolean same_span(const void *a, const void *b) {
    return span_same_start(*(const Span *)a, *(const Span *)b);
}

static GHashTable *table_by_span(Arena *arena) {
    return arena_adopt(arena, g_hash_table_new(hash_span, same_span),
                       (GDestroyNotify)g_hash_table_unref);
}

CoverageMerger *coverage_merger_new(Arena *arena) {
    CoverageMerger merger = {
        {arena, arena_list(arena), arena_list(arena), .presumed = arena_list(arena)},
        table_by_span(arena),
        table_by_span(arena),
        table_by_span(arena),
        arena_adopt(arena, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                    (GDestroyNotify)g_hash_table_unref)};
    return arena_copy(arena, &merger, sizeof merger);
}

static KernelCoverage *kernel_at(CoverageMerger *merger, Span span) {
    Arena *arena = merger->all.arena;
    KernelCoverage *kernel = g_hash_table_lookup(merger->kernel_at, &span);
    if (!kernel) {
        kernel = ARENA_NEW(arena, KernelCoverage);
        *kernel = (KernelCoverage){span, "", arena_list(arena), .places = arena_list(arena)};
        g_hash_table_insert(merger->kernel_at, &kernel->span, kernel);
        g_ptr_array_add(merger->all.kernels, kernel);
    }
    return kernel;
}

static char *key_of(const GPtrArray *list, Span span, const char *text) {
    return g_strdup_printf("%p %p %d %d %s", (const void *)list, (const void *)span.file, span.line,
                           span.column, text ? text : "");
}

// Returns the copy, or NULL if the list has it already.
static Remark *add_remark(CoverageMerger *merger, GPtrArray *list, const Remark *remark) {
    if (!g_hash_table_add(merger->known, key_of(list, remark->span, remark->text)))
        return NULL;
    Remark *copy = arena_copy(merger->all.arena, remark, sizeof *remark);
    copy->text = arena_strdup(merger->all.arena, remark->text);
    g_ptr_array_add(list, copy);
    return copy;
}

static void take_worst(CoveredPlace *place, const CoveredPlace *other) {
    for (Question question = 0; question < QUESTION_COUNT; question++)
        place->verdicts[question] =
            verdict_worse(place->verdicts[question], other->verdicts[question]);
}

// The sizes that show a fault say most; after them, any that are known.
static int detail_of(const CoveredPlace *place) {
    return (place->verdicts[QUESTION_BOUNDS] == FAULTY) * 3 + !!place->size + !!place->range;
}

static void add_place(CoverageMerger *merger, const CoveredPlace *place) {
    Arena *arena = merger->all.arena;
    GPtrArray *places = kernel_at(merger, place->kernel)->places;
    g_autofree char *key = key_of(places, place->span, NULL);
    CoveredPlace *known = g_hash_table_lookup(merger->known, key);
    bool is_new = !known;
    if (is_new) {
        known = arena_copy(arena, place, sizeof *place);
        g_hash_table_insert(merger->known, g_steal_pointer(&key), known);
        g_ptr_array_add(places, known);
    }
    if (is_new || detail_of(place) > detail_of(known)) {
        known->buffer = arena_strdup(arena, place->buffer);
        known->size = arena_strdup(arena, place->size);
        known->range = arena_strdup(arena, place->range);
    }
    take_worst(known, place);
}

static void add_presumed(CoverageMerger *merger, const Presumed *presumed) {
    GPtrArray *list = merger->all.presumed;
    if (g_hash_table_add(merger->known,
                         key_of(list, presumed->span, verdict_ground(presumed->verdict)->name)))
        g_ptr_array_add(list, arena_copy(merger->all.arena, presumed, sizeof *presumed));
}

void coverage_merger_add(CoverageMerger *merger, const Coverage *coverage,
                         bool (*is_wanted)(const void *context, Span span), const void *context) {
    for (guint i = 0; i < coverage->launches->len; i++) {
        const Remark *launch = coverage->launches->pdata[i];
        Remark *copy = is_wanted(context, launch->span) || is_wanted(context, launch->kernel)
                           ? add_remark(merger, kernel_at(merger, launch->kernel)->launches, launch)
                           : NULL;
        if (copy && is_wanted(context, launch->span))
            g_hash_table_add(merger->launches, &copy->span);
    }
    for (guint i = 0; i < coverage->places->len; i++)
        if (is_wanted(context, ((const CoveredPlace *)coverage->places->pdata[i])->span))
            add_place(merger, coverage->places->pdata[i]);
    for (guint i = 0; i < coverage->kernels->len; i++) {
        const Remark *name = coverage->kernels->pdata[i];
        if (is_wanted(context, name->span))
            g_hash_table_add(merger->kernels, &kernel_at(merger, name->span)->span);
        KernelCoverage *kernel = g_hash_table_lookup(merger->kernel_at, &name->span);
        if (kernel && !*kernel->name)
            kernel->name = arena_strdup(merger->all.arena, name->text);
    }
    for (guint i = 0; i < coverage->contracts->len; i++)
        if (is_wanted(context, ((const Remark *)coverage->contracts->pdata[i])->span))
            add_remark(merger, merger->all.contracts, coverage->contracts->pdata[i]);
    for (guint i = 0; i < coverage->presumed->len; i++)
        if (is_wanted(context, ((const Presumed *)coverage->presumed->pdata[i])->span))
            add_presumed(merger, coverage->presumed->pdata[i]);
}

// Every record here starts with its span.
static int compare_records(const void *a, const void *b) {
    return span_compare(**(const Span *const *)a, **(const Span *const *)b);
}

// `places` are sorted. One that several kernels reach counts once.
static VerdictCounts count_places(const GPtrArray *places) {
    VerdictCounts counts = {0};
    for (guint i = 0; i < places->len; counts.total++) {
        CoveredPlace place = *(const CoveredPlace *)places->pdata[i];
        while (i < places->len && same_span(places->pdata[i], &place.span))
            take_worst(&place, places->pdata[i++]);
        Verdict worst = PROVED;
        for (Question question = 0; question < QUESTION_COUNT; question++) {
            counts.of[question][verdict_kind(place.verdicts[question])]++;
            worst = verdict_worse(worst, place.verdicts[question]);
        }
        counts.overall[verdict_kind(worst)]++;
    }
    return counts;
}

RunCoverage coverage_merger_finish(CoverageMerger *merger) {
    RunCoverage *all = &merger->all;
    g_autoptr(GPtrArray) places = g_ptr_array_new();
    for (guint i = 0; i < all->kernels->len; i++) {
        KernelCoverage *kernel = all->kernels->pdata[i];
        g_ptr_array_sort(kernel->launches, compare_records);
        g_ptr_array_sort(kernel->places, compare_records);
        kernel->counts = count_places(kernel->places);
        g_ptr_array_extend(places, kernel->places, NULL, NULL);
    }
    GPtrArray *lists[] = {places, all->kernels, all->contracts, all->presumed};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_ptr_array_sort(lists[i], compare_records);
    all->counts = count_places(places);
    all->kernel_count = (int)g_hash_table_size(merger->kernels);
    all->launch_count = (int)g_hash_table_size(merger->launches);
    return *all;
}
