// Checks terms and the solver against plain arithmetic on every point of small ranges.
#include "lint/solve/rewrite.h"
#include "lint/solve/smt.h"
#include "lint/solve/solver.h"

enum { VARIABLES = 3, LOW = -2, SPAN = 9, POINTS = SPAN * SPAN * SPAN, ROUNDS = 600 };

// A term, and what it must come to at each point.
typedef struct {
    Term *term;
    int64_t at[POINTS];
} Sample;

typedef struct {
    Terms *terms;
    GRand *random;
    Term *variables[VARIABLES];
} Maker;

static int64_t coordinate(int point, int variable) {
    while (variable-- > 0)
        point /= SPAN;
    return LOW + point % SPAN;
}

static int pick(Maker *maker, int low, int high) {
    return g_rand_int_range(maker->random, low, high + 1);
}

enum {
    ADD,
    SCALE,
    MUL,
    DIV,
    MOD,
    LEAST,
    WRAP,
    MASK,
    XOR,
    BIT_OR,
    CHOICE,
    LE,
    EQ,
    BOTH,
    EITHER,
    NOT
};

static Term *build(Terms *terms, int operation, Term *a, Term *b, int64_t k) {
    Term *constant = term_constant(terms, k);
    switch (operation) {
    case ADD:
        return term_add(terms, a, b);
    case SCALE:
        return term_add_scaled(terms, a, b, -k);
    case MUL:
        return term_mul(terms, a, b);
    case DIV:
        return term_div(terms, a, constant);
    case MOD:
        return term_mod(terms, a, constant);
    case LEAST:
        return term_min(terms, a, b);
    case WRAP:
        return term_wrap(terms, a, 3, k % 2);
    case MASK:
        return term_bit_and(terms, a, constant);
    case XOR:
        return term_bit_xor(terms, a, b);
    case BIT_OR:
        return term_bit_or(terms, a, b);
    case CHOICE:
        return term_choice(terms, term_lt(terms, a, constant), a, b);
    case LE:
        return term_le(terms, a, b);
    case EQ:
        return term_eq(terms, a, b);
    case BOTH:
        return term_and(terms, a, b);
    case EITHER:
        return term_or(terms, a, b);
    default:
        return term_not(terms, a);
    }
}

static int64_t compute(int operation, int64_t a, int64_t b, int64_t k) {
    int64_t rest = (a % k + k) % k, low_bits = a & 7;
    const int64_t results[] = {a + b,
                               a - k * b,
                               a * b,
                               (a - rest) / k,
                               rest,
                               MIN(a, b),
                               k % 2 && low_bits > 3 ? low_bits - 8 : low_bits,
                               a & k,
                               a ^ b,
                               a | b,
                               a < k ? a : b,
                               a <= b,
                               a == b,
                               a && b,
                               a || b,
                               !a};
    return results[operation];
}

static void make(Maker *maker, int depth, int first_operation, Sample *sample) {
    if (depth == 0) {
        int variable = pick(maker, 0, VARIABLES), value = pick(maker, -4, 12);
        sample->term =
            variable < VARIABLES ? maker->variables[variable] : term_constant(maker->terms, value);
        for (int point = 0; point < POINTS; point++)
            sample->at[point] = variable < VARIABLES ? coordinate(point, variable) : value;
        return;
    }
    int operation = pick(maker, first_operation, NOT), k = pick(maker, 1, 13);
    Sample other;
    make(maker, depth - 1, operation > EQ ? LE : ADD, sample);
    make(maker, pick(maker, 0, depth - 1), ADD, &other);
    sample->term = build(maker->terms, operation, sample->term, other.term, k);
    for (int point = 0; point < POINTS; point++)
        sample->at[point] = compute(operation, sample->at[point], other.at[point], k);
}

static Maker maker_new(Arena *arena) {
    Maker maker = {terms_new(arena),
                   arena_adopt(arena, g_rand_new_with_seed(1), (GDestroyNotify)g_rand_free),
                   {0}};
    for (int i = 0; i < VARIABLES; i++)
        maker.variables[i] = term_variable(maker.terms, TRAIT_THREAD, LOW, LOW + SPAN - 1, NULL);
    return maker;
}

static void test_terms_keep_their_value(void) {
    Arena *arena = arena_new();
    Maker maker = maker_new(arena);
    for (int round = 0; round < ROUNDS; round++) {
        Sample sample;
        make(&maker, 4, ADD, &sample);
        for (int point = round % 7; point < POINTS; point += 7) {
            int64_t values[VARIABLES];
            g_autoptr(Substitution) fixed = substitution_new(maker.terms);
            for (int i = 0; i < VARIABLES; i++) {
                values[i] = coordinate(point, i);
                substitution_bind(fixed, maker.variables[i], term_constant(maker.terms, values[i]));
            }
            Model model = {maker.terms, VARIABLES, maker.variables, values};
            g_assert_cmpint(model_value(&model, sample.term), ==, sample.at[point]);
            g_assert_true(substitute(fixed, sample.term) ==
                          term_constant(maker.terms, sample.at[point]));
            g_assert_cmpint(sample.term->low, <=, sample.at[point]);
            g_assert_cmpint(sample.term->high, >=, sample.at[point]);
        }
    }
    arena_free(arena);
}

static void test_answers_match_brute_force(void) {
    Arena *arena = arena_new();
    Maker maker = maker_new(arena);
    Solver *solver = solver_new(maker.terms);
    int unknown = 0;
    for (int round = 0; round < ROUNDS; round++) {
        Sample a, b;
        make(&maker, 4, LE, &a);
        make(&maker, 3, LE, &b);
        bool is_possible = false;
        for (int point = 0; point < POINTS; point++)
            is_possible |= a.at[point] && b.at[point];
        Model model;
        Term *both = term_and(maker.terms, a.term, b.term);
        Answer answer =
            round % 20 ? SOLVE(solver, &model, both) : smt_solve(maker.terms, both, &model);
        unknown += answer == ANSWER_UNKNOWN;
        if (answer != ANSWER_UNKNOWN)
            g_assert_cmpint(answer, ==, is_possible ? ANSWER_YES : ANSWER_NO);
        int point = 0;
        for (int i = VARIABLES; answer == ANSWER_YES && i-- > 0;)
            point = point * SPAN + (int)model_value(&model, maker.variables[i]) - LOW;
        g_assert_true(answer != ANSWER_YES || (a.at[point] && b.at[point]));
    }
    g_assert_cmpint(unknown, <, ROUNDS / 50);
    arena_free(arena);
}

// Two threads' elements of a 1000-column matrix with the given stride, and when they are one.
static Answer rows_collide(int64_t stride) {
    Arena *arena = arena_new();
    Terms *terms = terms_new(arena);
    Term *rows[2], *offsets[2], *guards = terms->one;
    for (int i = 0; i < 2; i++) {
        Term *column = term_add_scaled(terms, term_variable(terms, TRAIT_THREAD, 0, 31, NULL),
                                       term_variable(terms, TRAIT_BLOCK, 0, 31, NULL), 32);
        rows[i] = term_variable(terms, TRAIT_BLOCK, 0, 4999, NULL);
        offsets[i] = term_add_scaled(terms, column, rows[i], stride);
        guards = term_and(terms, guards, term_lt(terms, column, term_constant(terms, 1000)));
    }
    Solver *solver = solver_new(terms);

    Answer answer = SOLVE(solver, NULL, term_ne(terms, rows[0], rows[1]),
                          term_eq(terms, offsets[0], offsets[1]), guards);
    arena_free(arena);
    return answer;
}

static void test_rows_need_only_algebra(void) {
    g_assert_cmpint(rows_collide(1000), ==, ANSWER_NO);
    g_assert_cmpint(rows_collide(999), ==, ANSWER_YES);
}

static void test_unknown_strides_are_friendly(void) {
    Arena *arena = arena_new();
    Terms *terms = terms_new(arena);
    Term *stride = term_variable(terms, TRAIT_PARAMETER, 0, INT32_MAX, NULL);
    Term *a = term_variable(terms, TRAIT_BLOCK, 0, 9, NULL),
         *b = term_variable(terms, TRAIT_BLOCK, 0, 9, NULL);
    g_assert_true(term_surely_equal(terms, term_mul(terms, a, stride),
                                    term_mul(terms, b, stride)) == term_eq(terms, a, b));
    g_assert_true(term_is_false(term_surely_equal(terms, term_add(terms, a, stride), b)));
    arena_free(arena);
}

static void test_equal_arguments_give_equal_results(void) {
    Arena *arena = arena_new();
    Terms *terms = terms_new(arena);
    Solver *solver = solver_new(terms);
    const Symbol *load = symbol_new(terms, TRAIT_DATA, 0, 9, NULL);
    Term *i = term_variable(terms, TRAIT_THREAD, 0, 9, NULL),
         *j = term_variable(terms, TRAIT_THREAD, 0, 9, NULL);
    Term *differ = term_ne(terms, term_apply(terms, load, &i, 1), term_apply(terms, load, &j, 1));
    Model model;
    g_assert_cmpint(SOLVE(solver, &model, differ), ==, ANSWER_YES);
    g_assert_cmpint(model_value(&model, i), !=, model_value(&model, j));
    g_assert_cmpint(SOLVE(solver, NULL, differ, term_eq(terms, i, j)), ==, ANSWER_NO);
    arena_free(arena);
}

// 3x + 5y = 7, with x at most -2
static void test_known_solutions_cost_the_same(void) {
    Arena *arena = arena_new();
    GHashTable *solutions = linear_solutions_new(arena);
    const Row rows[] = {{true, 3, -7, {3, 5}}, {false, 1, 2, {1}}};
    int64_t budgets[] = {100, 100}, values[2][2], little = 1;
    for (int i = 0; i < 2; i++) {
        g_assert_cmpint(linear_solve(solutions, rows, 2, 2, values[i], &budgets[i]), ==,
                        ANSWER_YES);
        g_assert_cmpint(3 * values[i][0] + 5 * values[i][1], ==, 7);
    }
    g_assert_cmpint(budgets[0], ==, budgets[1]);
    g_assert_cmpint(linear_solve(solutions, rows, 2, 2, values[0], &little), ==, ANSWER_UNKNOWN);
    arena_free(arena);
}

static void test_a_term_can_be_bound_anew(void) {
    Arena *arena = arena_new();
    Terms *terms = terms_new(arena);
    Term *a = term_variable(terms, TRAIT_INPUT, 0, 99, NULL),
         *b = term_variable(terms, TRAIT_INPUT, 0, 99, NULL);
    Term *sum = term_add(terms, term_mul(terms, a, b), term_mul(terms, b, b));
    GPtrArray *roots = arena_list(arena);
    g_ptr_array_add(roots, sum);
    g_autoptr(GPtrArray) pieces = terms_innermost_first(terms, roots, TRAIT_INPUT);
    g_autoptr(GPtrArray) changed = terms_containing(terms, pieces, a);
    g_assert_cmpuint(changed->len, ==, 3);
    g_autoptr(Substitution) values = substitution_new(terms);
    substitution_bind(values, b, term_constant(terms, 10));
    for (int64_t value = 2; value < 5; value++) {
        substitution_forget(values, changed);
        substitution_bind(values, a, term_constant(terms, value));
        g_assert_true(substitute(values, sum) == term_constant(terms, 10 * value + 100));
    }
    arena_free(arena);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/solve/terms-keep-their-value", test_terms_keep_their_value);
    g_test_add_func("/solve/answers-match-brute-force", test_answers_match_brute_force);
    g_test_add_func("/solve/rows-need-only-algebra", test_rows_need_only_algebra);
    g_test_add_func("/solve/unknown-strides-are-friendly", test_unknown_strides_are_friendly);
    g_test_add_func("/solve/equal-arguments-give-equal-results",
                    test_equal_arguments_give_equal_results);
    g_test_add_func("/solve/known-solutions-cost-the-same", test_known_solutions_cost_the_same);
    g_test_add_func("/solve/a-term-can-be-bound-anew", test_a_term_can_be_bound_anew);
    return g_test_run();
}
