#include "lint/solve/smt.h"

#include "lint/solve/rewrite.h"

#include <z3.h>

enum { STEP_LIMIT = 20000, BITS = 16 };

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

static Z3_ast add(const Translation *to, Z3_ast a, Z3_ast b) {
    return Z3_mk_add(to->z3, 2, (Z3_ast[]){a, b});
}

static Z3_ast translate_leaf(Translation *to, Term *term) {
    Z3_ast value = Z3_mk_fresh_const(to->z3, "v", to->sort);
    Z3_solver_assert(to->z3, to->solver, Z3_mk_le(to->z3, number(to, term->low), value));
    Z3_solver_assert(to->z3, to->solver, Z3_mk_le(to->z3, value, number(to, term->high)));
    g_ptr_array_add(to->leaves, term);
    return value;
}

static Z3_ast translate(Translation *to, Term *term);

static Z3_ast holds(Translation *to, Term *term) {
    return Z3_mk_not(to->z3, Z3_mk_eq(to->z3, translate(to, term), number(to, 0)));
}

static Z3_ast translate_list(Translation *to, const Term *term) {
    g_autofree Z3_ast *args = g_new(Z3_ast, term->count);
    for (int i = 0; i < term->count; i++)
        args[i] =
            term->kind == TERM_SUM
                ? Z3_mk_mul(to->z3, 2,
                            (Z3_ast[]){number(to, term->factors[i]), translate(to, term->args[i])})
                : holds(to, term->args[i]);
    if (term->kind == TERM_SUM)
        return add(to, Z3_mk_add(to->z3, (unsigned)term->count, args), number(to, term->value));
    return flag(
        to, (term->kind == TERM_AND ? Z3_mk_and : Z3_mk_or)(to->z3, (unsigned)term->count, args));
}

static Z3_ast translate_operation(Translation *to, const Term *term) {
    Z3_context z3 = to->z3;
    Z3_ast zero = number(to, 0), a = translate(to, term->args[0]);
    Z3_ast b = term->count > 1 ? translate(to, term->args[1]) : zero;
    switch (term->kind) {
    case TERM_DIV:
        return Z3_mk_div(z3, a, b);
    case TERM_MOD:
        return Z3_mk_mod(z3, a, b);
    case TERM_WRAP:
        return add(to,
                   Z3_mk_mod(z3, add(to, a, number(to, -term->low)),
                             number(to, term->high - term->low + 1)),
                   number(to, term->low));
    case TERM_MIN:
        return Z3_mk_ite(z3, Z3_mk_le(z3, a, b), a, b);
    case TERM_MAX:
        return Z3_mk_ite(z3, Z3_mk_le(z3, a, b), b, a);
    case TERM_BIT_AND:
    case TERM_BIT_XOR:
        return Z3_mk_bv2int(z3,
                            (term->kind == TERM_BIT_AND ? Z3_mk_bvand : Z3_mk_bvxor)(
                                z3, Z3_mk_int2bv(z3, BITS, a), Z3_mk_int2bv(z3, BITS, b)),
                            true);
    case TERM_CHOICE:
        return Z3_mk_ite(z3, Z3_mk_eq(z3, a, zero), translate(to, term->args[2]), b);
    case TERM_AT_MOST_ZERO:
        return flag(to, Z3_mk_le(z3, a, zero));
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
    else if (term->kind == TERM_SUM || kind_is_connective(term->kind))
        result = translate_list(to, term);
    else
        result = translate_operation(to, term);
    g_hash_table_insert(to->known, term, result);
    return result;
}

// On products of variables Z3 does not keep to its step limit, and seldom gets an answer.
static bool is_within_reach(Terms *terms, Term *condition) {
    g_autoptr(GPtrArray) pieces = term_pieces(terms, condition, TRAITS_ANY);
    for (guint i = 0; i < pieces->len; i++) {
        const Term *piece = pieces->pdata[i];
        bool is_division = piece->kind == TERM_DIV || piece->kind == TERM_MOD;
        if (piece->kind == TERM_PRODUCT || piece->kind == TERM_POWER_OF_TWO ||
            piece->kind == TERM_BIT_LENGTH || (is_division && !term_is_constant(piece->args[1])))
            return false;
        for (int j = 0; j < 2 && (piece->kind == TERM_BIT_AND || piece->kind == TERM_BIT_XOR); j++)
            if (piece->args[j]->low < INT16_MIN || piece->args[j]->high > INT16_MAX)
                return false;
    }
    return true;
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

        if (Z3_model_eval(to->z3, found, g_hash_table_lookup(to->known, model->leaves[i]), true,
                          &value))
            Z3_get_numeral_int64(to->z3, value, &model->values[i]);
    }
    Z3_model_dec_ref(to->z3, found);
}

Answer smt_solve(Terms *terms, Term *condition, Model *model) {
    if (!is_within_reach(terms, condition))
        return ANSWER_UNKNOWN;
    Z3_config config = Z3_mk_config();
    Z3_context z3 = Z3_mk_context(config);
    Z3_del_config(config);
    Z3_set_error_handler(z3, NULL);
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) leaves = g_ptr_array_new();
    Translation to = {z3, Z3_mk_simple_solver(z3), NULL, known, leaves};
    Z3_solver_inc_ref(z3, to.solver);
    to.sort = Z3_mk_int_sort(z3);
    Z3_params params = Z3_mk_params(z3);
    Z3_params_inc_ref(z3, params);
    Z3_params_set_uint(z3, params, Z3_mk_string_symbol(z3, "rlimit"), STEP_LIMIT);
    Z3_solver_set_params(z3, to.solver, params);
    Z3_params_dec_ref(z3, params);

    Z3_solver_assert(z3, to.solver, holds(&to, condition));
    Z3_lbool result = Z3_solver_check(z3, to.solver);
    Answer answer = ANSWER_UNKNOWN;
    if (result == Z3_L_TRUE) {
        read_model(&to, terms, model);
        if (model_value(model, condition))
            answer = ANSWER_YES;
    } else if (result == Z3_L_FALSE) {
        answer = ANSWER_NO;
    }
    Z3_solver_dec_ref(z3, to.solver);
    Z3_del_context(z3);
    return answer;
}
