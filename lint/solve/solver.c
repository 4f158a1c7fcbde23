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
    *solver = (Solver){
        .terms = terms, .answers = arena_table(terms->arena), .z3_calls_left = SOLVER_Z3_CALLS};
    return solver;
}

// Equal arguments give equal results. NULL if that takes too many conditions to say.
static Term *congruence(Terms *terms, Term *condition) {
    g_autoptr(GPtrArray) pieces = term_pieces(terms, condition, TRAITS_UNCERTAIN);
    Term *applications[MOST_APPLICATIONS], *all = terms->one;
    int count = 0;
    for (guint i = 0; i < pieces->len; i++) {
        Term *a = pieces->pdata[i];
        if (!term_is_leaf(a) || a->count == 0)
            continue;
        if (count == MOST_APPLICATIONS)
            return NULL;
        for (int j = 0; j < count; j++) {
            Term *b = applications[j];
            if (a->symbol != b->symbol || a->value != b->value || a->count != b->count)
                continue;
            Term *lemma = term_eq(terms, a, b);
            for (int k = 0; k < a->count; k++)
                lemma = term_or(terms, lemma, term_ne(terms, a->args[k], b->args[k]));
            all = term_and(terms, all, lemma);
        }
        applications[count++] = a;
    }
    return all;
}

static Answer run_algebra(Solver *solver, Term *const *conditions, int count, Model *model) {
    int64_t budget = ALGEBRA_STEPS;
    Answer answer = algebra_solve(solver->terms, conditions, count, model, &budget);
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
    if (answer == ANSWER_NO)
        return answer;
    Term *lemmas = congruence(terms, all);
    if (!lemmas)
        return ANSWER_UNKNOWN;
    if (answer == ANSWER_YES && !model_value(model, lemmas))
        answer = run_algebra(solver, (Term *[]){all, lemmas}, 2, model);
    if (answer == ANSWER_UNKNOWN && may_use_z3)
        answer = try_every_point(solver, all, model);
    if (answer != ANSWER_UNKNOWN || !may_use_z3 || solver->z3_calls_left <= 0)
        return answer;
    solver->z3_calls_left--;
    return smt_solve(terms, term_and(terms, all, lemmas), model);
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
