#include "lint/analysis/driver/tally.h"

#include "lint/analysis/kernel/bounds.h"
#include "lint/analysis/kernel/race_search.h"
#include "lint/base/span_pair.h"

#include <inttypes.h>

Tally tally_new(Analysis *analysis) {
    Arena *arena = analysis->arena;
    return (Tally){analysis, span_pair_table(arena), {arena_list(arena), arena_list(arena)}};
}

static const char *for_sizes(Arena *arena, const KernelRun *run, const char *text) {
    return run->picked ? arena_printf(arena, "%s, for %s", text, run->picked) : text;
}

static void describe(Tally *tally, CoveredPlace *place, const KernelRun *run,
                     const Access *access) {
    Arena *arena = tally->analysis->coverage->arena;
    const Term *size = run_size_of(run, access->object);
    int64_t first, last,
        element = access->object->element_size ? access->object->element_size : access->size;
    place->buffer = access->name ? arena_strdup(arena, access->name) : NULL;
    place->size = size && term_is_constant(size)
                      ? for_sizes(arena, run, arena_printf(arena, "%" PRId64 " bytes", size->value))
                      : NULL;
    place->range =
        access_byte_range(tally->analysis, access, &first, &last)
            ? arena_printf(arena, "%" PRId64 " to %" PRId64, integer_floor_div(first, element),
                           integer_floor_div(last, element))
            : NULL;
}

static CoveredPlace *place_for(Tally *tally, SpanPair key) {
    Coverage *coverage = tally->analysis->coverage;
    CoveredPlace *place = g_hash_table_lookup(tally->places, &key);
    if (!place) {
        place = ARENA_NEW(coverage->arena, CoveredPlace);
        *place = (CoveredPlace){.span = key.place, .kernel = key.kernel};
        g_hash_table_insert(tally->places, g_memdup2(&key, sizeof key), place);
        g_ptr_array_add(coverage->places, place);
    }
    return place;
}

static void add_verdicts(Tally *tally, SpanPair key, const Verdict *verdicts) {
    CoveredPlace *place = place_for(tally, key);
    for (Question question = 0; question < QUESTION_COUNT; question++)
        place->verdicts[question] = verdict_worse(place->verdicts[question], verdicts[question]);
}

void tally_unwalked_places(Tally *tally, const Launch *launch) {
    g_autoptr(GList) places =
        launch->general_verdicts ? g_hash_table_get_values(launch->general_verdicts) : NULL;
    for (const GList *each = places; each; each = each->next) {
        const CoveredPlace *general = each->data;
        SpanPair key = {general->span, launch->kernel->span};
        const CoveredPlace *known = g_hash_table_lookup(tally->places, &key);
        if (!known || (known->verdicts[QUESTION_BOUNDS] == PROVED &&
                       general->verdicts[QUESTION_BOUNDS] != PROVED))
            add_verdicts(tally, key, general->verdicts);
    }
}

static void add_access(Tally *tally, const KernelRun *run, const Access *access) {
    SpanPair key = {access->span, run->launch->kernel->span};
    bool is_new = !g_hash_table_contains(tally->places, &key);
    CoveredPlace *place = place_for(tally, key);
    if (is_new ||
        (access->verdicts[QUESTION_BOUNDS] == FAULTY && place->verdicts[QUESTION_BOUNDS] != FAULTY))
        describe(tally, place, run, access);
    for (Question question = 0; question < QUESTION_COUNT; question++) {
        Verdict verdict = access->verdicts[question];
        if (verdict == FAULTY) {
            g_ptr_array_add(tally->suspects[question], place);
            // If other sizes do not bear the fault out, those are presumed.
            verdict = verdict_worse(run_scope(run), PRESUMED_SAMPLED_SIZES);
        }
        place->verdicts[question] = verdict_worse(place->verdicts[question], verdict);
    }
}

static void forget_suspects(Tally *tally) {
    for (Question question = 0; question < QUESTION_COUNT; question++)
        g_ptr_array_set_size(tally->suspects[question], 0);
}

void tally_run(Tally *tally, KernelRun *run) {
    run_overruns(tally->analysis, run);
    run_conflicts(tally->analysis, run, SCOPE_BLOCK, false);
    run_conflicts(tally->analysis, run, SCOPE_GRID, false);
    forget_suspects(tally);
    for (guint i = 0; i < run->accesses->len; i++) {
        const Access *access = run->accesses->pdata[i];
        if (access->kind != ACCESS_ESCAPE && access->object->space != SPACE_THREAD)
            add_access(tally, run, access);
    }
    for (guint i = 0; i < run->unfollowed->len; i++)
        add_verdicts(tally,
                     (SpanPair){*(Span *)run->unfollowed->pdata[i], run->launch->kernel->span},
                     (Verdict[]){UNKNOWN_NOT_MODELLED, UNKNOWN_NOT_MODELLED});
}

void tally_finish_scenario(Tally *tally, bool faults_stand) {
    for (Question question = 0; question < QUESTION_COUNT && faults_stand; question++)
        for (guint i = 0; i < tally->suspects[question]->len; i++)
            ((CoveredPlace *)tally->suspects[question]->pdata[i])->verdicts[question] = FAULTY;
    forget_suspects(tally);
}
