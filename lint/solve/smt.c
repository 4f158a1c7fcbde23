#include "lint/solve/smt.h"

#include <z3.h>

enum { STEP_LIMIT = 150000, BITS = 64 };

// Terms become 64-bit vectors, on which products and bit operations are decidable.
typedef struct {
    Z3_context z3;
    Z3_solver solver;
    Z3_sort sort;
    GHashTable *known;
    GPtrArray *leaves;
} Translation;

static Z3_ast number(const Translation *to, int64_t value) {
    return Z3_mk_int64(to->z3, value, to->sort);
}

static Z3_ast flag(const Translation *to, Z3_ast condition) {
    return Z3_mk_ite(to->z3, condition, number(to, 1), number(to, 0));
}

// A narrow variable is declared narrow, so that its upper bits cost nothing.
static Z3_ast translate_leaf(Translation *to, Term *term) {
    Z3_context z3 = to->z3;
    int64_t low = MAX(term->low, INT16_MIN), high = MIN(term->high, MAX(low, 0) + INT32_MAX);
    unsigned bits = g_bit_storage((gulong)(high - low));
    Z3_ast narrow = Z3_mk_fresh_const(z3, "v", Z3_mk_bv_sort(z3, bits));
    Z3_ast value = Z3_mk_bvadd(z3, Z3_mk_zero_ext(z3, BITS - bits, narrow), number(to, low));
    Z3_solver_assert(z3, to->solver, Z3_mk_bvsle(z3, value, number(to, high)));
    g_ptr_array_add(to->leaves, term);
    return value;
}

static Z3_ast translate(Translation *to, Term *term);

static Z3_ast translate_list(Translation *to, const Term *term) {
    Z3_context z3 = to->z3;
    Z3_ast result = number(to, term->kind == TERM_SUM ? term->value : term->kind != TERM_OR);
    for (int i = 0; i < term->count; i++) {
        Z3_ast arg = translate(to, term->args[i]);
        if (term->kind == TERM_SUM)
            result = Z3_mk_bvadd(z3, result, Z3_mk_bvmul(z3, number(to, term->factors[i]), arg));
        else if (term->kind == TERM_PRODUCT)
            result = Z3_mk_bvmul(z3, result, arg);
        else
            result = (term->kind == TERM_AND ? Z3_mk_bvand : Z3_mk_bvor)(z3, result, arg);
    }
    return result;
}

static Z3_ast translate_division(const Translation *to, const Term *term, Z3_ast a, Z3_ast b) {
    Z3_context z3 = to->z3;
    const Term *divisor = term->args[1];
    if (term_is_constant(divisor) && (divisor->value & (divisor->value - 1)) == 0)
        return term->kind == TERM_MOD
                   ? Z3_mk_bvand(z3, a, number(to, divisor->value - 1))
                   : Z3_mk_bvashr(z3, a, number(to, __builtin_ctzll((uint64_t)divisor->value)));
    Z3_ast rest = Z3_mk_bvsmod(z3, a, b);
    return term->kind == TERM_MOD ? rest : Z3_mk_bvsdiv(z3, Z3_mk_bvsub(z3, a, rest), b);
}

static Z3_ast translate_operation(Translation *to, const Term *term) {
    Z3_context z3 = to->z3;
    Z3_ast zero = number(to, 0), a = translate(to, term->args[0]);
    Z3_ast b = term->count > 1 ? translate(to, term->args[1]) : zero;
    switch (term->kind) {
    case TERM_DIV:
    case TERM_MOD:
        return translate_division(to, term, a, b);
    case TERM_WRAP: {
        unsigned bits = (unsigned)ABS(term->value);
        return (term->value < 0 ? Z3_mk_sign_ext : Z3_mk_zero_ext)(
            z3, BITS - bits, Z3_mk_extract(z3, bits - 1, 0, a));
    }
    case TERM_MIN:
        return Z3_mk_ite(z3, Z3_mk_bvsle(z3, a, b), a, b);
    case TERM_MAX:
        return Z3_mk_ite(z3, Z3_mk_bvsle(z3, a, b), b, a);
    case TERM_BIT_AND:
        return Z3_mk_bvand(z3, a, b);
    case TERM_BIT_XOR:
        return Z3_mk_bvxor(z3, a, b);
    case TERM_POWER_OF_TWO:
        return Z3_mk_bvshl(z3, number(to, 1), a);
    case TERM_CHOICE:
        return Z3_mk_ite(z3, Z3_mk_eq(z3, a, zero), translate(to, term->args[2]), b);
    case TERM_AT_MOST_ZERO:
        return flag(to, Z3_mk_bvsle(z3, a, zero));
    case TERM_ZERO:
        return flag(to, Z3_mk_eq(z3, a, zero));
    default:
        return flag(to, Z3_mk_not(z3, Z3_mk_eq(z3, a, zero)));
    }
}

static Z3_ast translate(Translation *to, Term *term) {
    Z3_ast result = g_hash_table_lookup(to->known, term);
    if (result)
        return result;
    if (term_is_constant(term))
        result = number(to, term->value);
    else if (term_is_leaf(term))
        result = translate_leaf(to, term);
    else if (term->kind == TERM_SUM || term->kind == TERM_PRODUCT || term->kind >= TERM_AND)
        result = translate_list(to, term);
    else
        result = translate_operation(to, term);
    g_hash_table_insert(to->known, term, result);
    return result;
}

static void read_model(const Translation *to, Terms *terms, Model *model) {
    Z3_model found = Z3_solver_get_model(to->z3, to->solver);
    Z3_model_inc_ref(to->z3, found);
    guint count = to->leaves->len;
    *model = (Model){terms, (int)count,
                     arena_copy(terms->arena, to->leaves->pdata, sizeof(Term *) * count),
                     ARENA_ARRAY(terms->arena, int64_t, count)};
    for (guint i = 0; i < count; i++) {
        Z3_ast value;
        uint64_t bits = 0;
        if (Z3_model_eval(to->z3, found, g_hash_table_lookup(to->known, model->leaves[i]), true,
                          &value))
            Z3_get_numeral_uint64(to->z3, value, &bits);
        model->values[i] = (int64_t)bits;
    }
    Z3_model_dec_ref(to->z3, found);
}

Answer smt_solve(Terms *terms, Term *condition, Model *model) {
    Z3_config config = Z3_mk_config();
    Z3_context z3 = Z3_mk_context(config);
    Z3_del_config(config);
    Z3_set_error_handler(z3, NULL);
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) leaves = g_ptr_array_new();
    Translation to = {z3, Z3_mk_simple_solver(z3), NULL, known, leaves};
    Z3_solver_inc_ref(z3, to.solver);
    to.sort = Z3_mk_bv_sort(z3, BITS);
    Z3_params params = Z3_mk_params(z3);
    Z3_params_inc_ref(z3, params);
    Z3_params_set_uint(z3, params, Z3_mk_string_symbol(z3, "rlimit"), STEP_LIMIT);
    Z3_solver_set_params(z3, to.solver, params);
    Z3_params_dec_ref(z3, params);

    Z3_solver_assert(z3, to.solver, Z3_mk_eq(z3, translate(&to, condition), number(&to, 1)));
    Z3_lbool result = Z3_solver_check(z3, to.solver);
    Answer answer = ANSWER_UNKNOWN;
    if (result == Z3_L_TRUE) {
        read_model(&to, terms, model);
        if (model_value(model, condition))
            answer = ANSWER_YES;
    } else if (result == Z3_L_FALSE && !(condition->traits & TRAITS_UNCERTAIN)) {
        // Uncertain leaves were narrowed, so only without them is this a proof.
        answer = ANSWER_NO;
    }
    Z3_solver_dec_ref(z3, to.solver);
    Z3_del_context(z3);
    return answer;
}
