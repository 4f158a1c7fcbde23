// Library calls that mean the same on both sides.
#include "lint/analysis/eval/approximation.h"
#include "lint/analysis/models/models.h"

static Term *call_extreme(const Call *call) {
    Walk *walk = call->walk;
    bool is_min = call->model->effect == CALL_MIN;
    const IrType *type = parameter_type(call, 0), *result = call->function->result_type;
    Term *a = argument_value(call, 0), *b = argument_value(call, 1);
    const IrType *held = type->is_reference ? type->element : result;
    if (call->count != 2 || ir_is_aggregate(held) || ir_is_aggregate(type))
        return NULL;
    if (!type->is_reference) {
        a = convert(walk, a, type, held);
        b = convert(walk, b, parameter_type(call, 1), held);
    }
    Term *value = held->kind == TYPE_FLOAT
                      ? term_real_op(walk->terms, is_min ? REAL_MIN : REAL_MAX, a, b)
                      : (is_min ? term_min : term_max)(walk->terms, a, b);
    // A 64-bit unsigned value with its top bit set is held as a negative one.
    if (held->kind == TYPE_INT && held->size == 8 && !held->is_signed &&
        !((a->traits | b->traits) & (TRAITS_UNCERTAIN | TRAIT_OPEN)))
        value = term_choice(walk->terms,
                            term_eq(walk->terms, term_lt(walk->terms, a, walk->terms->zero),
                                    term_lt(walk->terms, b, walk->terms->zero)),
                            value, (is_min ? term_max : term_min)(walk->terms, a, b));
    if (g_hash_table_contains(walk->scaled, a) || g_hash_table_contains(walk->scaled, b))
        g_hash_table_add(walk->scaled, value);
    if (!result->is_reference)
        return value;
    for (int i = 0; i < 2 && type->is_reference; i++)
        record_argument_read(call, i, held);
    Object *temporary = scratch_object(walk, call->expr, held);
    place_store(walk, temporary->base, held, value, NULL);
    return temporary->base;
}

static Term *call_real(const Call *call, RealOp op) {
    static const IrType real = {.kind = TYPE_FLOAT, .size = 8};
    if (call->expr->type->kind != TYPE_FLOAT)
        return NULL;
    Term *a = convert(call->walk, argument(call, 0), parameter_type(call, 0), &real);
    Term *b = op == REAL_POW
                  ? convert(call->walk, argument(call, 1), parameter_type(call, 1), &real)
                  : NULL;
    return term_real_op(call->walk->terms, op, a, b);
}

static Term *call_make_struct(const Call *call) {
    bool builds_this = call->function->is_constructor;
    const IrType *type =
        builds_this ? parameter_type(call, 0)->element : call->function->result_type;
    Term *structure = builds_this ? argument(call, 0) : call->destination;
    if (!structure || !type || call->count == builds_this)
        return NULL;
    const IrType *first = parameter_type(call, builds_this);
    if (builds_this && call->count == 2 &&
        (first->is_reference ? first->element : first)->size == type->size) {
        place_copy(call->walk, structure, argument(call, 1), type, NULL);
        return structure;
    }
    if (type->field_count != call->count - builds_this)
        return NULL;
    Walk *walk = call->walk;
    for (int i = 0; i < type->field_count; i++) {
        const IrType *field = type->fields[i].type, *given = parameter_type(call, i + builds_this);
        Term *place = term_plus(walk->terms, structure, type->fields[i].offset),
             *value = argument(call, i + builds_this);
        const IrType *held = given->is_reference ? given->element : given;
        if (!ir_is_aggregate(field) && !ir_is_aggregate(held) && !field->is_reference)
            place_store(walk, place, field,
                        convert(walk,
                                given->is_reference ? place_load(walk, value, held, NULL) : value,
                                held, field),
                        NULL);
        else if (field->field_count && field->library_name &&
                 g_str_equal(field->spelling, held->spelling))
            place_copy(walk, place, value, field, NULL);
        else
            return NULL;
    }
    return structure;
}

static Term *call_swap(const Call *call) {
    Walk *walk = call->walk;
    const IrType *type = parameter_type(call, 0)->element;
    if (call->count != 2 || !type)
        return NULL;
    Term *spare = scratch_object(walk, call->expr, type)->base;
    Term *from[] = {argument(call, 0), argument(call, 1), spare};
    Term *to[] = {spare, argument(call, 0), argument(call, 1)};
    for (int i = 0; i < 3; i++)
        place_copy(walk, to[i], from[i], type, call->expr);
    return walk->terms->zero;
}

static Term *call_assign(const Call *call) {
    Walk *walk = call->walk;
    const IrType *type = parameter_type(call, 0)->element,
                 *source = parameter_type(call, 1)->element;
    if (source && source->size == type->size) {
        place_copy(walk, argument(call, 0), argument(call, 1), type, call->expr);
        return argument(call, 0);
    }
    Term *given = argument_value(call, 1);
    Term *value =
        unknown_function(walk->analysis, call->function, &type_size, TRAIT_REAL, &given, 1);
    record_access(walk, ACCESS_WRITE, argument(call, 0), type->size, value, call->expr);
    place_forget(walk, argument(call, 0), term_constant(walk->terms, type->size), value);
    return argument(call, 0);
}

static Term *call_bytes(const Call *call) {
    Walk *walk = call->walk;
    Term *to = argument(call, 0), *bytes = argument(call, 2);
    bool is_copy = call->model->effect == CALL_MEMCPY;
    int64_t size = term_is_constant(bytes) && walk->run ? bytes->value : 1;
    IrExpr read = *call->expr;
    read.operands++;
    read.operand_count--;
    if (is_copy)
        record_access(walk, ACCESS_READ, argument(call, 1), size, NULL, &read);
    record_access(walk, ACCESS_WRITE, to, size,
                  is_copy ? place_load(walk, argument(call, 1), &type_int, NULL)
                          : argument(call, 1),
                  call->expr);
    if (!term_is_constant(bytes) || !walk->run)
        record_escape(walk, to, false, false, call->expr->span);
    if (is_copy)
        place_copy_bytes(walk, to, argument(call, 1), bytes);
    else if (argument(call, 1) == walk->terms->zero)
        place_zero(walk, to, bytes);
    else
        place_forget(walk, to, bytes, NULL);
    return to;
}

// __mul24 drops the top eight bits of each factor.
static Term *multiply_24_bits(const Call *call) {
    enum { BITS = 24 };
    Walk *walk = call->walk;
    Terms *terms = walk->terms;
    bool is_signed = call->expr->type->is_signed;
    Term *product = terms->one, *most = term_constant(terms, (1 << (BITS - is_signed)) - 1);
    for (int i = 0; i < 2; i++) {
        Term *factor = argument(call, i);
        bool is_exact = !(factor->traits & (TRAITS_UNCERTAIN | TRAIT_OPEN)) &&
                        !(walk->run && walk->run->picked);
        product =
            term_mul(terms, product, is_exact ? term_wrap(terms, factor, BITS, is_signed) : factor);
    }
    for (int i = 0; i < 2; i++)
        if (argument(call, i)->traits & (TRAITS_UNCERTAIN | TRAIT_OPEN))
            approximate_value(walk, product, term_sub(terms, most, argument(call, i)));
    return convert(walk, product, &type_size, call->expr->type);
}

// std::gcd(8, n) is the largest divisor of 8 that n is a multiple of.
static Term *greatest_divisor(Terms *terms, Term *a, Term *b) {
    enum { LARGEST_TRIED = 1024 };
    Term *number = term_is_constant(a) ? a : b, *other = number == a ? b : a;
    if (term_is_constant(other))
        return term_constant(terms, integer_gcd(a->value, b->value));
    if (!term_is_constant(number) || number->value < 1 || number->value > LARGEST_TRIED)
        return NULL;
    Term *greatest = terms->one;
    for (int64_t i = 2; i <= number->value; i++) {
        Term *divisor = term_constant(terms, i);
        if (number->value % i == 0)
            greatest = term_choice(terms, term_not(terms, term_mod(terms, other, divisor)), divisor,
                                   greatest);
    }
    return greatest;
}

static Term *call_integer(const Call *call) {
    Terms *terms = call->walk->terms;
    Term *a = argument(call, 0), *b = argument(call, 1);
    if (call->expr->type->kind != TYPE_INT)
        return NULL;
    if (call->model->effect == CALL_ABS)
        return term_max(terms, a, term_scale(terms, a, -1));
    if (call->model->effect == CALL_MULTIPLY)
        return multiply_24_bits(call);
    if (call->model->effect == CALL_GCD || call->model->effect == CALL_LCM) {
        Term *divisor = greatest_divisor(terms, a, b);
        return divisor && call->model->effect == CALL_LCM
                   ? term_div(terms, term_mul(terms, a, b), divisor)
                   : divisor;
    }
    return term_div(terms, term_plus(terms, term_add(terms, a, b), -1), b);
}

static Term *call_div(const Call *call) {
    const IrType *result = call->function->result_type;
    if (!call->destination || !result || result->field_count != 2 || call->count != 2)
        return NULL;
    for (int i = 0; i < 2; i++) {
        const IrType *type = result->fields[i].type;
        IrExpr step = *call->expr;
        step.op = i ? OP_REM : OP_DIV;
        place_store(call->walk,
                    term_plus(call->walk->terms, call->destination, result->fields[i].offset), type,
                    apply_operator(call->walk, &step, type, argument(call, 0), argument(call, 1)),
                    NULL);
    }
    return call->destination;
}

Term *call_common(const Call *call) {
    static const RealOp real_ops[] = {
        [CALL_CEIL] = REAL_CEIL, [CALL_FLOOR] = REAL_FLOOR, [CALL_ROUND] = REAL_ROUND,
        [CALL_SQRT] = REAL_SQRT, [CALL_LOG2] = REAL_LOG2,   [CALL_POW] = REAL_POW};
    if (!call->model)
        return NULL;
    switch (call->model->effect) {
    case CALL_HARMLESS:
        return unknown_result(call, TRAIT_OPAQUE);
    case CALL_EXIT:
        state_end_path(call->walk);
        return call->walk->terms->zero;
    case CALL_IDENTITY:
        return call->count < 3 || call->function->name[0] == '_' ? argument(call, 0) : NULL;
    case CALL_MIN:
    case CALL_MAX:
        return call_extreme(call);
    case CALL_ABS:
    case CALL_GCD:
    case CALL_LCM:
    case CALL_MULTIPLY:
    case CALL_CEILING_DIVIDE:
        return call_integer(call);
    case CALL_DIV:
        return call_div(call);
    case CALL_MAKE_STRUCT:
        return call_make_struct(call);
    case CALL_SWAP:
        return call_swap(call);
    case CALL_ASSIGN:
        return call_assign(call);
    case CALL_MEMCPY:
    case CALL_MEMSET:
        return call->count == 3 ? call_bytes(call) : NULL;
    default:
        return effect_is_real_function(call->model->effect)
                   ? call_real(call, real_ops[call->model->effect])
                   : NULL;
    }
}
