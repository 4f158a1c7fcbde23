// PTX ISA: Integer Arithmetic, Comparison and Selection, and Logic and Shift Instructions. A
// register is only bits, so the instruction's type says what number it holds.
#include "lint/analysis/models/ptx_operands.h"

#include <string.h>

static Term *as_type(Walk *walk, Term *value, PtxType type) {
    if (type.bits == 1)
        return term_truth(walk->terms, value);
    // An unknown is presumed to fit 32 bits either way, so its sign has to be spelled out.
    if (type.bits == 32 && !type.is_signed && value->low < 0 && value->low >= INT32_MIN &&
        (value->traits & TRAITS_UNCERTAIN) && !(value->traits & TRAIT_ADDRESS))
        return term_choice(walk->terms, term_lt(walk->terms, value, walk->terms->zero),
                           term_plus(walk->terms, value, INT64_C(1) << 32), value);
    return term_wrap(walk->terms, value, type.bits, type.is_signed);
}

static Term *typed_operand(Assembly *assembly, int index, PtxType type) {
    return as_type(assembly->walk, ptx_operand_value(assembly, index), type);
}

static bool has_real_operand(const Assembly *assembly) {
    for (int i = 0; i < assembly->now->operand_count; i++)
        if (ptx_register_type(assembly, ptx_operand(assembly, i))->kind == TYPE_FLOAT)
            return true;
    return false;
}

static bool is_named(const Assembly *assembly, const char *name) {
    size_t length = strlen(name);
    return !strncmp(assembly->now->opcode, name, length) && assembly->now->opcode[length] == '.';
}

static Term *multiply(Assembly *assembly, PtxType type) {
    Terms *terms = assembly->walk->terms;
    if (ptx_has(assembly, "hi") && type.bits > 32)
        return NULL;
    Term *product =
        ptx_has(assembly, "lo")
            ? term_mul(terms, ptx_operand_value(assembly, 1), ptx_operand_value(assembly, 2))
            : term_mul(terms, typed_operand(assembly, 1, type), typed_operand(assembly, 2, type));
    if (ptx_has(assembly, "hi"))
        product = term_div(terms, product, term_constant(terms, INT64_C(1) << type.bits));
    return is_named(assembly, "mad") ? term_add(terms, product, ptx_operand_value(assembly, 3))
                                     : product;
}

// Amounts past the width are clamped, and 64 bits do not fit a term's range.
static Term *shift(Assembly *assembly, PtxType type) {
    Terms *terms = assembly->walk->terms;
    Term *amount = ptx_operand_value(assembly, 2), *value = typed_operand(assembly, 1, type);
    if (amount->low < 0 || amount->high >= MIN(type.bits, 62) ||
        (type.bits == 64 && !type.is_signed && value->low < 0))
        return NULL;
    return (is_named(assembly, "shl") ? term_mul : term_div)(terms, value,
                                                             term_power_of_two(terms, amount));
}

// Operations whose low bits depend only on the low bits of their operands.
static Term *modular_result(Assembly *assembly, PtxType type) {
    static const struct {
        const char *name;
        Term *(*on_numbers)(Terms *, Term *, Term *), *(*on_predicates)(Terms *, Term *, Term *);
    } operations[] = {{"add", term_add, NULL},
                      {"sub", term_sub, NULL},
                      {"and", term_bit_and, term_and},
                      {"or", term_bit_or, term_or},
                      {"xor", term_bit_xor, term_ne}};
    Terms *terms = assembly->walk->terms;
    Term *a = ptx_operand_value(assembly, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(operations); i++) {
        if (!is_named(assembly, operations[i].name))
            continue;
        Term *b = ptx_operand_value(assembly, 2);
        return type.bits == 1 && operations[i].on_predicates
                   ? operations[i].on_predicates(terms, term_truth(terms, a), term_truth(terms, b))
                   : operations[i].on_numbers(terms, a, b);
    }
    if (is_named(assembly, "not"))
        return type.bits == 1 ? term_not(terms, term_truth(terms, a))
                              : term_sub(terms, term_constant(terms, -1), a);
    if (is_named(assembly, "selp"))
        return term_choice(terms, term_truth(terms, ptx_operand_value(assembly, 3)), a,
                           ptx_operand_value(assembly, 2));
    return is_named(assembly, "neg") ? term_scale(terms, a, -1) : NULL;
}

static Term *integer_result(Assembly *assembly, PtxType type) {
    Terms *terms = assembly->walk->terms;
    if (is_named(assembly, "cvt"))
        return typed_operand(assembly, 1, ptx_type(assembly->now, 1));
    if (is_named(assembly, "mul") || is_named(assembly, "mad"))
        return multiply(assembly, type);
    if (is_named(assembly, "shl") || is_named(assembly, "shr"))
        return shift(assembly, type);
    bool is_extreme = is_named(assembly, "min") || is_named(assembly, "max");
    if (!is_extreme && !is_named(assembly, "div") && !is_named(assembly, "rem"))
        return modular_result(assembly, type);
    Term *a = typed_operand(assembly, 1, type), *b = typed_operand(assembly, 2, type);
    if ((a->low < 0 || b->low < 0) && (!is_extreme || !type.is_signed))
        return NULL;
    return (is_named(assembly, "min")   ? term_min
            : is_named(assembly, "max") ? term_max
            : is_named(assembly, "div") ? term_div
                                        : term_mod)(terms, a, b);
}

static bool is_plain_integer(const Assembly *assembly) {
    return ptx_type(assembly->now, 0).bits && !has_real_operand(assembly) &&
           (!is_named(assembly, "cvt") || ptx_type(assembly->now, 1).bits) &&
           !ptx_has(assembly, "sat") && !ptx_has(assembly, "relu") && !ptx_has(assembly, "pack");
}

void ptx_compute(Assembly *assembly) {
    PtxType type = ptx_type(assembly->now, 0);
    Term *value = NULL;
    if (is_named(assembly, "cvta")) {
        value = convert_address(assembly->walk, ptx_operand_value(assembly, 1));
    } else if (is_named(assembly, "mov")) {
        bool keeps_kind =
            (ptx_register_type(assembly, ptx_operand(assembly, 0))->kind == TYPE_FLOAT) ==
            (ptx_register_type(assembly, ptx_operand(assembly, 1))->kind == TYPE_FLOAT);
        value = keeps_kind ? ptx_operand_value(assembly, 1) : NULL;
    } else if (is_plain_integer(assembly)) {
        value = integer_result(assembly, type);
        int bits = ptx_has(assembly, "wide") ? 2 * type.bits : type.bits;
        if (value && bits > 1)
            value = term_wrap(assembly->walk->terms, value, bits, type.is_signed);
    }
    ptx_set_result(assembly, value);
}

static Term *less_than(Terms *terms, PtxType type, Term *a, Term *b) {
    Term *less = term_lt(terms, a, b);
    if (type.is_signed || type.bits < 64)
        return less;
    // A 64-bit unsigned value with its top bit set is held as a negative one.
    Term *is_b_huge = term_lt(terms, b, terms->zero);
    return term_choice(terms, term_lt(terms, a, terms->zero), term_and(terms, is_b_huge, less),
                       term_or(terms, is_b_huge, less));
}

static Term *comparison(Assembly *assembly, PtxType type) {
    Terms *terms = assembly->walk->terms;
    bool is_equality = ptx_has(assembly, "eq") || ptx_has(assembly, "ne");
    Term *a = ptx_operand_value(assembly, 1), *b = ptx_operand_value(assembly, 2);
    // Equal bits are equal under either sign, so a negative operand picks it.
    type.is_signed |= is_equality && (a->low < 0 || b->low < 0);
    a = as_type(assembly->walk, a, type);
    b = as_type(assembly->walk, b, type);
    if (is_equality)
        return (ptx_has(assembly, "eq") ? term_eq : term_ne)(terms, a, b);
    if (ptx_has(assembly, "lt") || ptx_has(assembly, "lo"))
        return less_than(terms, type, a, b);
    if (ptx_has(assembly, "gt") || ptx_has(assembly, "hi"))
        return less_than(terms, type, b, a);
    bool is_at_most = ptx_has(assembly, "le") || ptx_has(assembly, "ls");
    return term_not(terms,
                    is_at_most ? less_than(terms, type, b, a) : less_than(terms, type, a, b));
}

// setp.lt.and.s32 p|q, a, b, !c;
void ptx_compare(Assembly *assembly) {
    Terms *terms = assembly->walk->terms;
    if (!is_plain_integer(assembly)) {
        ptx_set_result(assembly, NULL);
        return;
    }
    Term *test = comparison(assembly, ptx_type(assembly->now, 0));
    Term *other = assembly->now->operand_count > 3
                      ? term_truth(terms, ptx_operand_value(assembly, 3))
                      : terms->one;
    g_auto(GStrv) names = ptx_registers(ptx_operand(assembly, 0));
    for (char **name = names; *name; name++, test = term_not(terms, test))
        ptx_set_register(assembly, *name,
                         (ptx_has(assembly, "or")    ? term_or
                          : ptx_has(assembly, "xor") ? term_ne
                                                     : term_and)(terms, test, other));
}
