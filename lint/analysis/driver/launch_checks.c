#include "lint/analysis/driver/launch_checks.h"

#include "lint/analysis/driver/checker.h"
#include "lint/analysis/driver/device_launches.h"
#include "lint/analysis/driver/focus.h"
#include "lint/analysis/driver/instance_shape.h"
#include "lint/analysis/driver/kernel_walk.h"
#include "lint/analysis/driver/launch_fingerprint.h"
#include "lint/analysis/eval/function_summary.h"
#include "lint/analysis/memory/contents.h"

// What the first launch with some facts came to.
typedef struct {
    uint64_t fingerprint;
    Launch launch; // only what its walks have filled in is still valid
    bool is_faulty;
    Span call; // that led to it
} CachedLaunch;

static KernelSource *source_of(Checker *checker, const IrFunction *kernel) {
    g_autofree char *place = g_strdup_printf("%s:%d", kernel->span.file, kernel->span.line);
    const char *key = g_intern_string(place);
    KernelSource *source = g_hash_table_lookup(checker->sources, key);
    if (!source) {
        source = ARENA_NEW(checker->analysis->arena, KernelSource);
        source->place = key;
        source->shapes = arena_list(checker->analysis->arena);
        g_hash_table_insert(checker->sources, (void *)key, source);
    }
    return source;
}

static GPtrArray *uses_from_cache(Analysis *analysis, const CachedLaunch *cached,
                                  GPtrArray *objects) {
    GPtrArray *uses = arena_list(analysis->arena);
    for (guint i = 0; i < cached->launch.uses->len; i++) {
        Use *use = arena_copy(analysis->arena, cached->launch.uses->pdata[i], sizeof(Use));
        guint index;
        if (g_ptr_array_find(cached->launch.reachable, use->object, &index) && index < objects->len)
            use->object = objects->pdata[index];
        g_ptr_array_add(uses, use);
    }
    return uses;
}

// Another file's own check covers a launch there, unless this file says what its pointers are.
static bool is_left_to_its_file(const Checker *checker, const Launch *launch,
                                const GPtrArray *objects) {
    if (!is_in_other_file(checker, launch))
        return false;
    for (guint i = 0; i < objects->len; i++) {
        const Object *object = objects->pdata[i];
        if (object->space != SPACE_UNKNOWN &&
            !(object_is_local(object) && object->span.file == launch->span.file))
            return false;
    }
    return true;
}

static void count_checked(Checker *checker, const Launch *launch) {
    Coverage *coverage = checker->analysis->coverage;
    const IrFunction *kernel = launch->kernel;
    coverage_remark(coverage, coverage->kernels, kernel->span, kernel->span, kernel->name);
    if (!launch->span.file)
        return;
    coverage_remark(coverage, coverage->launches, launch->span, kernel->span, launch->shape);
    ledger_settle(checker->ledger, launch);
}

static void reuse_cached_launch(Analysis *analysis, Launch *launch, const CachedLaunch *cached) {
    launch->uses = uses_from_cache(analysis, cached, launch->reachable);
    launch->is_fully_known = cached->launch.is_fully_known;
    launch->shape = cached->launch.shape;
}

static bool is_needless(const Checker *checker, const Launch *launch) {
    Analysis *analysis = checker->analysis;
    return (is_in_other_file(checker, launch) &&
            checker->work_for_other_files > WORK_FOR_OTHER_FILES) ||
           (checker->wants_only_missed && ledger_has_settled(checker->ledger, launch)) ||
           is_left_to_its_file(checker, launch, launch->reachable) ||
           SOLVE(analysis->solver, NULL,
                 term_conjuncts_without(analysis->terms, launch->path,
                                        TRAIT_GUESS | TRAIT_OPAQUE)) == ANSWER_NO;
}

static Span call_of(const Launch *launch) {
    return launch->calls ? launch->calls->span : (Span){0};
}

// A fault is reported for each launch in the source, since a comment at one covers no other.
static bool stands_for(Checker *checker, const CachedLaunch *cached, const Launch *launch) {
    return !cached->is_faulty ||
           (span_same_start(cached->launch.span, launch->span) &&
            span_same_start(cached->call, call_of(launch))) ||
           has_spent(checker, source_of(checker, launch->kernel), WORK_FOR_SCENARIOS);
}

static void cache_launch(Checker *checker, uint64_t fingerprint, const Launch *launch,
                         bool is_faulty) {
    if (!launch->uses)
        return;
    CachedLaunch *first = ARENA_NEW(checker->analysis->arena, CachedLaunch);
    *first = (CachedLaunch){fingerprint, *launch, is_faulty, call_of(launch)};
    g_hash_table_insert(checker->launch_cache, &first->fingerprint, first);
}

static void leave_to_another_share(Checker *checker, const HostWalk *host, Launch *launch,
                                   KernelSource *source) {
    Analysis *analysis = checker->analysis;
    uint64_t fingerprint = launch_fingerprint(analysis, launch);
    const CachedLaunch *cached = g_hash_table_lookup(checker->launch_cache, &fingerprint);
    ledger_settle(checker->ledger, launch);
    if (cached) {
        reuse_cached_launch(analysis, launch, cached);
    } else if (source->task == TASK_SUMMARISE && !has_spent(checker, source, WORK_FOR_SCENARIOS)) {
        source->work += summarise_launch(analysis, host, launch);
        cache_launch(checker, fingerprint, launch, false);
    }
}

// Returns false if the launch needs a walk, and `may_walk` is not set.
static bool check_launch(Checker *checker, const HostWalk *host, Launch *launch, bool may_walk) {
    Analysis *analysis = checker->analysis;
    uint64_t fingerprint = host ? launch_fingerprint(analysis, launch) : 0;
    const CachedLaunch *cached =
        host ? g_hash_table_lookup(checker->launch_cache, &fingerprint) : NULL;
    if (cached && (!may_walk || stands_for(checker, cached, launch))) {
        reuse_cached_launch(analysis, launch, cached);
    } else if (host && is_needless(checker, launch)) {
        return true;
    } else if (!may_walk) {
        return false;
    } else {
        int faulty_before = checker->faulty_scenarios;
        walk_scenarios(checker, host, launch, source_of(checker, launch->kernel));
        check_device_launches(analysis, checker, host, launch);
        if (host)
            cache_launch(checker, fingerprint, launch, checker->faulty_scenarios > faulty_before);
    }
    // Without a shape, the host's own tests have ruled the launch out.
    if (launch->shape)
        count_checked(checker, launch);
    return true;
}

typedef struct {
    Launch *launch;
    KernelSource *source;
    const InstanceShape *shape;
    int novelty; // among the first `compared` of the text's shapes
    guint compared;
} Waiting;

// Of equals, the latest: it is the furthest from those that were walked in order.
static Waiting take_most_different(GArray *waiting) {
    guint best = 0;
    for (guint i = 0; i < waiting->len; i++) {
        Waiting *each = &g_array_index(waiting, Waiting, i);
        const GPtrArray *walked = each->source->shapes;
        for (; each->compared < walked->len && each->novelty; each->compared++)
            each->novelty =
                MIN(each->novelty, shape_distance(each->shape, walked->pdata[each->compared]));
        if (each->novelty >= g_array_index(waiting, Waiting, best).novelty)
            best = i;
    }
    Waiting taken = g_array_index(waiting, Waiting, best);
    g_array_remove_index(waiting, best);
    return taken;
}

static void check_waiting(Checker *checker, const HostWalk *host, GArray *waiting) {
    while (waiting->len) {
        Waiting next = take_most_different(waiting);
        const IrFunction *kernel = next.launch->kernel;
        if (check_launch(checker, host, next.launch,
                         !has_spent(checker, next.source,
                                    next.novelty ? (int64_t)WORK_FOR_NEW_SHAPES *
                                                       kernel_allowance(checker->analysis, kernel)
                                                 : WORK_FOR_LIKE_SHAPES)))
            continue;
        g_hash_table_add(checker->walked, (void *)kernel);
        next.launch->shape = "a shape like that of a launch that was walked";
        count_checked(checker, next.launch);
        if (next.novelty)
            checker->observer->left_unchecked(
                checker->observer->context, kernel, kernel->span,
                "some of its instances are past the budget, which the setting `budget` raises");
        else
            presume(checker->analysis, PRESUMED_LIKE_INSTANCES, kernel->span);
    }
}

// The host's rules still check the launch's limits and its stream.
static void count_without_kernel(Checker *checker, Launch *launch) {
    Coverage *coverage = checker->analysis->coverage;
    launch_fingerprint(checker->analysis, launch);
    if (is_in_other_file(checker, launch))
        return;
    coverage_remark(coverage, coverage->launches, launch->span, (Span){0},
                    "a kernel whose body was not found");
    ledger_settle(checker->ledger, launch);
}

static void check_or_wait(Checker *checker, const HostWalk *host, Launch *launch, GArray *waiting) {
    if (!launch->kernel->body) {
        count_without_kernel(checker, launch);
        return;
    }
    if (!launch->nesting && !focus_holds(checker->analysis, launch)) {
        if (host)
            leave_to_another_share(checker, host, launch, &(KernelSource){.task = TASK_NONE});
        return;
    }
    KernelSource *source = source_of(checker, launch->kernel);
    if (!source->task && !launch->nesting)
        source->task = kernel_task_decide(checker->analysis, launch->kernel, source->place);
    if (source->task != TASK_CHECK && !launch->nesting) {
        if (host)
            leave_to_another_share(checker, host, launch, source);
        return;
    }
    if (check_launch(checker, host, launch, !has_spent(checker, source, WORK_FOR_SCENARIOS)))
        return;
    Waiting later = {launch, source, instance_shape(checker->analysis, launch), INT_MAX, 0};
    g_array_append_val(waiting, later);
}

void check_launches(Checker *checker, const HostWalk *host) {
    g_autoptr(GArray) waiting = g_array_new(FALSE, FALSE, sizeof(Waiting));
    for (guint i = 0; i < host->events->len; i++) {
        const Event *event = host->events->pdata[i];
        if (event->kind == EVENT_LAUNCH)
            check_or_wait(checker, host, event->launch, waiting);
    }
    check_waiting(checker, host, waiting);
    for (guint i = 0; i < host->events->len; i++) {
        const Event *event = host->events->pdata[i];
        if (event->kind == EVENT_LAUNCH && !event->launch->uses)
            event->launch->uses = arena_list(checker->analysis->arena);
    }
}

bool check_missed_launches(Checker *checker, const HostWalk *host) {
    guint count = g_hash_table_size(checker->ledger->settled);
    checker->wants_only_missed = true;
    check_launches(checker, host);
    checker->wants_only_missed = false;
    return g_hash_table_size(checker->ledger->settled) > count;
}

void check_unlaunched_kernels(Checker *checker) {
    Analysis *analysis = checker->analysis;
    g_autoptr(GArray) waiting = g_array_new(FALSE, FALSE, sizeof(Waiting));
    for (guint i = 0; i < analysis->unit->functions->len; i++) {
        const IrFunction *kernel = analysis->unit->functions->pdata[i];
        if (!kernel->is_kernel || !kernel->body)
            continue;
        // With the arguments in sight, a kernel may pass a launch of its own by.
        if (g_hash_table_contains(checker->walked, kernel) &&
            !(function_reach(analysis, kernel)->uses_cuda &&
              ledger_has_site_among(checker->ledger, functions_reached(analysis, kernel))))
            continue;
        Launch *unseen = ARENA_NEW(analysis->arena, Launch);
        *unseen = (Launch){.kernel = kernel, .path = analysis->terms->one};
        for (int axis = 0; axis < 3; axis++)
            unseen->widest_block[axis] = source_of(checker, kernel)->widest_block[axis];
        check_or_wait(checker, NULL, unseen, waiting);
    }
    check_waiting(checker, NULL, waiting);
}

Checker *checker_new(Analysis *analysis, const Observer *observer, Ledger *ledger) {
    Arena *arena = analysis->arena;
    Checker checker = {.analysis = analysis,
                       .observer = observer,
                       .launch_cache =
                           arena_adopt(arena, g_hash_table_new(g_int64_hash, g_int64_equal),
                                       (GDestroyNotify)g_hash_table_unref),
                       .walked = arena_table(arena),
                       .sources = arena_table(arena),
                       .ledger = ledger,
                       .tally = tally_new(analysis)};
    return arena_copy(arena, &checker, sizeof checker);
}
