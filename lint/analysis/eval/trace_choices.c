// A schedule needs numbers for the unknowns that steer it. Each is the same for the whole block, so
// any value that the host's checks allow gives a run that can happen.
#include "lint/analysis/eval/tracing.h"

enum {
    TRAITS_TO_CHOOSE =
        TRAIT_GUESS | TRAITS_FREE | TRAIT_OPAQUE | TRAIT_FIXED | TRAIT_DATA | TRAIT_ADDRESS,
    MOST_UNKNOWNS = 48,
};

static void add_choosable(Terms *terms, const TraceSetting *setting, Term *term, GPtrArray *found) {
    if (!(term->traits & TRAITS_TO_CHOOSE) || !term_meet(terms, term) || term->kind == TERM_REAL_OP)
        return;
    if (term->kind != TERM_SYMBOL) {
        for (int i = 0; i < term->count; i++)
            add_choosable(terms, setting, term->args[i], found);
    } else if (!(term->traits & ~TRAITS_TO_CHOOSE) &&
               (!(term->traits & TRAIT_GUESS) || g_hash_table_contains(setting->from_host, term))) {
        g_ptr_array_add(found, term);
    }
}

static Substitution *bind_choices(Substitution *values, const TraceSetting *setting) {
    for (guint i = 0; i < setting->unknowns->len; i++)
        substitution_bind(values, setting->unknowns->pdata[i], setting->numbers->pdata[i]);
    return values;
}

static Substitution *substitution_of(Terms *terms, const TraceSetting *setting) {
    return bind_choices(substitution_new(terms), setting);
}

static void choose(Terms *terms, TraceSetting *setting, Term *unknown, int64_t number) {
    g_ptr_array_add(setting->unknowns, unknown);
    g_ptr_array_add(setting->numbers,
                    term_constant(terms, CLAMP(number, unknown->low, unknown->high)));
}

static void forget_from(TraceSetting *setting, guint count) {
    g_ptr_array_set_size(setting->unknowns, (gint)count);
    g_ptr_array_set_size(setting->numbers, (gint)count);
}

static void settle(Terms *terms, TraceSetting *setting) {
    setting->chosen = arena_adopt(setting->arena, substitution_of(terms, setting),
                                  (GDestroyNotify)substitution_free);
}

// All the unknowns get `number`, or with `only` that one does and the others get `rest`.
static bool try_count(Terms *terms, TraceSetting *setting, const GPtrArray *unknowns,
                      const Term *only, int64_t number, int64_t rest, Term *const *paths) {
    guint before = setting->unknowns->len;
    for (guint i = 0; i < unknowns->len; i++)
        choose(terms, setting, unknowns->pdata[i],
               !only || only == unknowns->pdata[i] ? number : rest);
    g_autoptr(Substitution) values = substitution_of(terms, setting);
    bool fits = term_is_false(substitute(values, paths[1])) &&
                !term_is_false(substitute(values, paths[0])) &&
                !term_is_false(substitute(values, setting->host_conditions));
    if (!fits)
        forget_from(setting, before);
    return fits;
}

// The roundest number first, since a kernel may count on whole tiles without saying so.
static bool scan_counts(Terms *terms, TraceSetting *setting, const GPtrArray *unknowns,
                        const Term *only, int64_t rest, Term *const *paths) {
    enum { WIDEST_SHIFT = 20, LARGEST_FACTOR = 11 };
    for (int shift = WIDEST_SHIFT; shift >= 0 && !trace_is_spent(terms, setting); shift--)
        for (int64_t factor = 1; factor <= LARGEST_FACTOR; factor += 2)
            if (try_count(terms, setting, unknowns, only, factor << shift, rest, paths))
                return true;
    return false;
}

bool choose_trip_count(Terms *terms, TraceSetting *setting, Term *entry, Term *goes_on,
                       Term *stops) {
    enum { MOST_TRIED_ALONE = 4 };
    Term *paths[] = {with_choices(setting, goes_on), with_choices(setting, stops)};
    entry = with_choices(setting, entry);
    g_autoptr(GPtrArray) unknowns = g_ptr_array_new();
    term_start_traversal(terms);
    for (int i = 0; i < term_conjunct_count(paths[1]); i++) {
        Term *test = term_conjunct(paths[1], i);
        if (!term_has_conjunct(entry, test) && !(test->traits & TRAIT_THREAD))
            add_choosable(terms, setting, test, unknowns);
    }
    bool is_found = unknowns->len && scan_counts(terms, setting, unknowns, NULL, 0, paths);
    for (guint i = 0; !is_found && unknowns->len > 1 && i < MIN(unknowns->len, MOST_TRIED_ALONE);
         i++)
        is_found = scan_counts(terms, setting, unknowns, unknowns->pdata[i], 1, paths) ||
                   scan_counts(terms, setting, unknowns, unknowns->pdata[i], 0, paths);
    if (is_found)
        settle(terms, setting);
    return is_found;
}

// In `if (threadIdx.x < workers) arrive()`, the unknown must suit the barrier's count.
static void add_parting(Terms *terms, const TraceSetting *setting, Term *test, GHashTable *seen,
                        GPtrArray *found) {
    if (!(test->traits & TRAIT_THREAD) || !g_hash_table_add(seen, test))
        return;
    for (int i = 0; kind_is_connective(test->kind) && i < test->count; i++)
        add_parting(terms, setting, test->args[i], seen, found);
    if (!kind_is_connective(test->kind) && !(test->traits & TRAIT_TICKET)) {
        term_start_traversal(terms);
        add_choosable(terms, setting, test, found);
    }
}

// The guards of a kernel's steps, which may be huge, while most unknowns touch little of them.
typedef struct {
    GHashTable *weights;
    const GPtrArray *guards;
    const GPtrArray *pieces; // of the guards and the host's conditions, innermost first
    Substitution *values;    // the choices so far, and what the pieces come to under them
} Scoring;

// `changed` are the pieces that contain the unknown whose choice has changed.
static void update_values(const Scoring *scoring, const TraceSetting *setting,
                          const GPtrArray *changed) {
    substitution_forget(scoring->values, changed);
    bind_choices(scoring->values, setting);
}

static int64_t score_of(const Scoring *scoring, const TraceSetting *setting) {
    Substitution *values = scoring->values;
    const GPtrArray *guards = scoring->guards;
    if (term_is_false(substitute(values, setting->host_conditions)))
        return INT64_MIN;
    int64_t score = 0;
    for (guint i = 0; i < guards->len; i++)
        if (!term_is_false(substitute(values, guards->pdata[i])))
            score += GPOINTER_TO_INT(g_hash_table_lookup(scoring->weights, guards->pdata[i]));
    return score;
}

// A value that the host's checks allow, for when they refuse the usual ones.
static int64_t allowed_value(Solver *solver, const TraceSetting *setting, Term *unknown) {
    g_autoptr(Substitution) values = substitution_of(solver->terms, setting);
    Term *conditions = substitute(values, setting->host_conditions);
    Model model;
    return term_contains(solver->terms, conditions, unknown) &&
                   SOLVE(solver, &model, conditions) == ANSWER_YES
               ? model_value(&model, unknown)
               : 0;
}

static void choose_best(Solver *solver, TraceSetting *setting, Term *unknown,
                        const Scoring *scoring) {
    Terms *terms = solver->terms;
    g_autoptr(GPtrArray) changed = terms_containing(terms, scoring->pieces, unknown);
    const int64_t numbers[] = {
        4096,
        1,
        0,
        8192,
        2,
        128,
        unknown->traits & TRAIT_ADDRESS ? 0 : allowed_value(solver, setting, unknown)};
    int64_t scale = unknown->traits & TRAIT_ADDRESS ? INT64_C(1) << 28 : 1;
    int64_t best = 0, best_score = INT64_MIN;
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        choose(terms, setting, unknown, numbers[i] * scale);
        update_values(scoring, setting, changed);
        int64_t score = score_of(scoring, setting);
        forget_from(setting, setting->unknowns->len - 1);
        best = score > best_score ? numbers[i] : best;
        best_score = MAX(score, best_score);
    }
    if (best_score > INT64_MIN)
        choose(terms, setting, unknown, best * scale);
    update_values(scoring, setting, changed);
}

static int weight_of(const Step *step) {
    enum { AVOIDED = -100000 };
    return step->kind == STEP_TRAP ? AVOIDED : !step_kind_ends_trace(step->kind) && !step->multiply;
}

void choose_branches(Solver *solver, TraceSetting *setting, const GPtrArray *traces) {
    Terms *terms = solver->terms;
    g_autoptr(GHashTable) weights = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) guards = g_ptr_array_new();
    g_autoptr(GPtrArray) parting = g_ptr_array_new();
    g_autoptr(GPtrArray) unknowns = g_ptr_array_new();
    for (guint i = 0; i < traces->len; i++) {
        const GPtrArray *steps = ((const Trace *)traces->pdata[i])->steps;
        for (guint j = 0; j < steps->len; j++) {
            const Step *step = steps->pdata[j];
            Term *guard = with_choices(setting, step->guard);
            if (!(guard->traits & TRAITS_TO_CHOOSE))
                continue;
            if (step_kind_is_rendezvous(step->kind))
                add_parting(terms, setting, guard, seen, parting);
            int weight = GPOINTER_TO_INT(g_hash_table_lookup(weights, guard)) + weight_of(step);
            if (g_hash_table_insert(weights, guard, GINT_TO_POINTER(MAX(weight, -G_MAXINT / 2))))
                g_ptr_array_add(guards, guard);
        }
    }
    term_start_traversal(terms);
    for (guint i = 0; i < guards->len; i++)
        add_choosable(terms, setting, guards->pdata[i], unknowns);
    g_autoptr(GPtrArray) roots = g_ptr_array_copy(guards, NULL, NULL);
    g_ptr_array_add(roots, setting->host_conditions);
    g_autoptr(GPtrArray) pieces = terms_innermost_first(terms, roots, TRAITS_TO_CHOOSE);
    g_autoptr(Substitution) values = substitution_of(terms, setting);
    Scoring scoring = {weights, guards, pieces, values};
    for (guint i = 0; i < MIN(unknowns->len, MOST_UNKNOWNS) && !trace_is_spent(terms, setting); i++)
        if (!g_ptr_array_find(parting, unknowns->pdata[i], NULL))
            choose_best(solver, setting, unknowns->pdata[i], &scoring);
    settle(terms, setting);
}
