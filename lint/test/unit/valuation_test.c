// The steps of a count follow from its values, whatever its spelling.
#include "lint/analysis/memory/valuation.h"

typedef struct {
    Arena *arena;
    Terms *terms;
    Term *n, *block;
} Fixture;

static void set_up(Fixture *f, const void *unused G_GNUC_UNUSED) {
    f->arena = arena_new();
    f->terms = terms_new(f->arena);
    f->n = term_variable(f->terms, TRAIT_PARAMETER, 1, INT32_MAX, NULL);
    f->block = term_constant(f->terms, 256);
}

static void tear_down(Fixture *f, const void *unused G_GNUC_UNUSED) {
    arena_free(f->arena);
}

static Term *blocks_for(const Fixture *f, Term *items, int64_t extra) {
    return term_div(f->terms, term_plus(f->terms, items, extra), f->block);
}

static void test_spellings_of_a_ceiling_agree(Fixture *f, const void *unused G_GNUC_UNUSED) {
    Terms *terms = f->terms;
    Term *has_rest = term_lt(terms, terms->zero, term_mod(terms, f->n, f->block));
    Term *spellings[] = {blocks_for(f, f->n, 255), term_plus(terms, blocks_for(f, f->n, -1), 1),
                         term_add(terms, blocks_for(f, f->n, 0), has_rest)};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        Steps steps = plain_steps(terms, spellings[i], f->n);
        g_assert_cmpint(steps.period, ==, 256);
        g_assert_cmpint(steps.gain, ==, 1);
        g_assert_cmpint(steps.full % 256, ==, 0);
        g_assert_true(steps.rounds_up && steps.is_exact);
    }
}

static void test_other_roundings_differ(Fixture *f, const void *unused G_GNUC_UNUSED) {
    g_assert_false(plain_steps(f->terms, blocks_for(f, f->n, 0), f->n).rounds_up);
    g_assert_false(plain_steps(f->terms, blocks_for(f, f->n, 254), f->n).is_exact);
    Steps tripled = plain_steps(f->terms, blocks_for(f, term_scale(f->terms, f->n, 3), 255), f->n);
    g_assert_cmpint(tripled.period, ==, 256);
    g_assert_cmpint(tripled.gain, ==, 3);
}

static void test_completion_keeps_values_and_ranges(Fixture *f, const void *unused G_GNUC_UNUSED) {
    Term *small = term_variable(f->terms, TRAIT_PARAMETER, 0, 127, NULL);
    Term *sum = term_add(f->terms, f->n, small);
    Valuation values = {.terms = f->terms};
    valuation_set(&values, f->n, 5);
    valuation_complete(&values, sum, 1000);
    g_assert_cmpint(valuation_of(&values, sum), ==, 5 + 127);
}

static void test_slopes_part_the_sizes(Fixture *f, const void *unused G_GNUC_UNUSED) {
    Term *m = term_variable(f->terms, TRAIT_PARAMETER, 1, INT32_MAX, "m");
    Term *gap = term_sub(f->terms, m, f->n);
    g_autoptr(GPtrArray) sizes = g_ptr_array_new();
    g_ptr_array_add(sizes, f->n);
    g_ptr_array_add(sizes, m);
    for (int slope = -1; slope <= 1; slope++) {
        Valuation values = valuation_sloped(f->terms, sizes, 10, slope);
        g_assert_true(valuation_apply(&values, gap) ==
                      term_constant(f->terms, INT64_C(10) * slope));
        g_assert_cmpstr(valuation_text(&values, f->arena), ==, slope > 0 ? "m = 20" : "m = 10");
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add("/valuation/ceilings", Fixture, NULL, set_up, test_spellings_of_a_ceiling_agree,
               tear_down);
    g_test_add("/valuation/other-roundings", Fixture, NULL, set_up, test_other_roundings_differ,
               tear_down);
    g_test_add("/valuation/completion", Fixture, NULL, set_up,
               test_completion_keeps_values_and_ranges, tear_down);
    g_test_add("/valuation/slopes", Fixture, NULL, set_up, test_slopes_part_the_sizes, tear_down);
    return g_test_run();
}
