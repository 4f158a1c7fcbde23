#include "lint/solve/solver.h"

#include "lint/solve/algebra.h"
#include "lint/solve/rewrite.h"
#include "lint/solve/smt.h"

enum { ALGEBRA_STEPS = 15000, MOST_APPLICATIONS = 40, MOST_POINTS = 20000 };

typedef enum { EFFORT_NONE, EFFORT_ALGEBRA, EFFORT_POINTS, EFFORT_Z3 } Effort;

typedef struct {
    Answer answer;
    Model model;
    Effort effort; // an unknown answer stands only for as much
} Result;

Solver *solver_new(Terms *terms) {
    Solver *solver = ARENA_NEW(terms->arena, Solver);
    *solver = (Solver){.terms = terms,
                       .answers = arena_table(terms->arena),
                       .solutions = linear_solutions_new(terms->arena),
                       .z3_calls_left = SOLVER_Z3_CALLS};
    return solver;
}

// The uninterpreted functions in a condition, with their arguments.
typedef struct {
    Term *items[MOST_APPLICATIONS];
    int count;
} Applications;

// False if there are too many.
static bool list_applications(Terms *terms, Term *condition, Applications *list) {
    g_autoptr(GPtrArray) pieces = term_pieces(terms, condition, TRAITS_UNCERTAIN);
    list->count = 0;
    for (guint i = 0; i < pieces->len; i++) {
        Term *piece = pieces->pdata[i];
        if (!term_is_leaf(piece) || piece->count == 0)
            continue;
        if (list->count == MOST_APPLICATIONS)
            return false;
        list->items[list->count++] = piece;
    }
    return true;
}

static bool is_same_function(const Term *a, const Term *b) {
    return a->symbol == b->symbol && a->value == b->value && a->count == b->count;
}

// Equal arguments give equal results.
static Term *congruence(Terms *terms, const Applications *list) {
    g_autoptr(GPtrArray) lemmas = g_ptr_array_new();
    for (int i = 0; i < list->count; i++) {
        for (int j = 0; j < i; j++) {
            Term *a = list->items[i], *b = list->items[j];
            if (!is_same_function(a, b))
                continue;
            Term *lemma = term_eq(terms, a, b);
            for (int k = 0; k < a->count; k++)
                lemma = term_or(terms, lemma, term_ne(terms, a->args[k], b->args[k]));
            g_ptr_array_add(lemmas, lemma);
        }
    }
    return term_join(terms, TERM_AND, (Term **)lemmas->pdata, (int)lemmas->len);
}

// Most models are, and it is far cheaper to look than to build the lemmas.
static bool is_congruent(const Model *model, const Applications *list) {
    Terms *terms = model->terms;
    model_enter(model);
    for (int i = 0; i < list->count; i++) {
        for (int j = 0; j < i; j++) {
            Term *a = list->items[i], *b = list->items[j];
            bool is_at_odds = is_same_function(a, b) &&
                              model_entered_value(terms, a) != model_entered_value(terms, b);
            for (int k = 0; is_at_odds && k < a->count; k++)
                is_at_odds = model_entered_value(terms, a->args[k]) ==
                             model_entered_value(terms, b->args[k]);
            if (is_at_odds)
                return false;
        }
    }
    return true;
}

static Answer run_algebra(Solver *solver, Term *const *conditions, int count, Model *model) {
    int64_t budget = ALGEBRA_STEPS;
    Answer answer =
        algebra_solve(solver->terms, solver->solutions, conditions, count, model, &budget);
    solver->steps += ALGEBRA_STEPS - budget;
    return answer;
}

// Small launches with long chains of division are quicker tried than reasoned about.
static Answer try_every_point(Solver *solver, Term *condition, Model *model) {
    Terms *terms = solver->terms;
    g_autoptr(GPtrArray) leaves = term_symbols(terms, condition, TRAITS_VARYING);
    double points = 1;
    for (guint i = 0; i < leaves->len; i++) {
        const Term *leaf = leaves->pdata[i];
        points *= (double)leaf->high - (double)leaf->low + 1;
    }
    if (points > MOST_POINTS || (condition->traits & TRAITS_UNCERTAIN))
        return ANSWER_UNKNOWN;
    solver->steps += (int64_t)points;
    *model = (Model){terms, (int)leaves->len,
                     arena_copy(terms->arena, leaves->pdata, sizeof(Term *) * leaves->len),
                     ARENA_ARRAY(terms->arena, int64_t, leaves->len)};
    for (int64_t point = 0; point < (int64_t)points; point++) {
        int64_t rest = point;
        for (int i = 0; i < model->count; i++) {
            const Term *leaf = model->leaves[i];
            model->values[i] = leaf->low + rest % (leaf->high - leaf->low + 1);
            rest /= leaf->high - leaf->low + 1;
        }
        if (model_value(model, condition))
            return ANSWER_YES;
    }
    return ANSWER_NO;
}

static Answer decide(Solver *solver, Term *const *conditions, int count, Term *all, bool may_use_z3,
                     Model *model) {
    Terms *terms = solver->terms;
    Answer answer = run_algebra(solver, conditions, count, model);
    if (answer == ANSWER_NO || (answer == ANSWER_UNKNOWN && !may_use_z3))
        return answer;
    Applications list;
    if (!list_applications(terms, all, &list))
        return ANSWER_UNKNOWN;
    if (answer == ANSWER_YES && !is_congruent(model, &list))
        answer = run_algebra(solver, (Term *[]){all, congruence(terms, &list)}, 2, model);
    if (answer == ANSWER_UNKNOWN && may_use_z3)
        answer = try_every_point(solver, all, model);
    if (answer != ANSWER_UNKNOWN || !may_use_z3 || solver->z3_calls_left <= 0)
        return answer;
    solver->z3_calls_left--;
    return smt_solve(terms, term_and(terms, all, congruence(terms, &list)), model);
}

static Answer check(Solver *solver, Term *const *conditions, int count, Model *model,
                    bool may_use_z3) {
    Terms *terms = solver->terms;
    Term *all = term_join(terms, TERM_AND, conditions, count);
    if (term_is_false(all))
        return ANSWER_NO;
    Result *result = g_hash_table_lookup(solver->answers, all);
    if (!result)
        g_hash_table_insert(solver->answers, all, result = ARENA_NEW(terms->arena, Result));
    bool has_z3 = may_use_z3 && solver->z3_calls_left > 0;
    Effort effort = has_z3 ? EFFORT_Z3 : may_use_z3 ? EFFORT_POINTS : EFFORT_ALGEBRA;
    if (!result->effort || (result->answer == ANSWER_UNKNOWN && effort > result->effort)) {
        result->answer = decide(solver, conditions, count, all, may_use_z3, &result->model);
        result->effort = effort;
    }
    if (model && result->answer == ANSWER_YES)
        *model = result->model;
    return result->answer;
}

Answer solver_check_hard(Solver *solver, Term *const *conditions, int count, Model *model) {
    return check(solver, conditions, count, model, true);
}

Answer solver_check(Solver *solver, Term *const *conditions, int count, Model *model) {
    return check(solver, conditions, count, model, false);
}

bool solver_raise(Solver *solver, Term *condition, Term *objective, int64_t *most) {
    enum { MOST_BITS = 48, GALLOP = 16 };
    Terms *terms = solver->terms;
    int64_t unit = MAX(term_common_factor(objective), 1), step = unit, refuted = INT64_MAX;
    while (*most + unit < refuted || (step == unit && *most + 1 < refuted)) {
        int64_t tried = refuted == INT64_MAX ? *most + (step == unit ? 1 : step)
                                             : *most + (refuted - *most + 1) / 2;
        Model model;
        Answer answer = SOLVE(solver, &model, condition,
                              term_le(terms, term_constant(terms, tried), objective));
        if (answer == ANSWER_UNKNOWN || tried > INT64_C(1) << MOST_BITS)
            return false;
        if (answer == ANSWER_NO)
            refuted = tried;
        else
            *most = model_value(&model, objective);
        step = refuted == INT64_MAX ? step * GALLOP : step;
    }
    return true;
}

void solver_minimize(Solver *solver, Term *condition, Term *objective, Model *model) {
    Terms *terms = solver->terms;

    int64_t best = model_value(model, objective),
            low = MAX(objective->low, -INT64_C(0x10000000000));
    while (low < best && best < TERM_UNBOUNDED) {
        int64_t middle = low + (best - low) / 2;
        Term *better = term_le(terms, objective, term_constant(terms, middle));
        if (SOLVE(solver, model, condition, better) == ANSWER_YES)
            best = model_value(model, objective);
        else
            low = middle + 1;
    }
}
