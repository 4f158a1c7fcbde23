// C's operators and conversions, on terms.
#include "lint/analysis/eval/approximation.h"
#include "lint/analysis/eval/size_units.h"
#include "lint/ir/visit.h"

static bool is_wide_unsigned(const IrType *type) {
    return type->size >= 8 && !type->is_signed;
}

// for (size_t j = n - 1; j < n; --j) counts on the wrap.
static bool falls_with_iterations(Term *value) {
    for (int i = 0; i < term_part_count(value); i++)
        if (term_factor(value, i) < 0 && term_part(value, i)->traits == TRAIT_COUNTER)
            return true;
    return false;
}

// An unknown is presumed not to be negative.
static bool is_nonnegative(const Walk *walk, Term *value) {
    return ((value->traits & (TRAITS_UNCERTAIN | TRAIT_OPEN)) && !falls_with_iterations(value)) ||
           state_implies_nonnegative(walk, value);
}

// Sizes that were merely picked must not be the cause of a wrap. A hash's large odd factor is.
static bool outgrows_by_picks(const Walk *walk, Term *value, const IrType *type) {
    enum { LARGEST_ODD_STRIDE = 1 << 16 };
    if (!walk->run || !walk->run->picked || walk->run->is_at_limits || type->size > 4 ||
        (type->size < 4 && (!type->is_signed || (value->traits & TRAITS_UNCERTAIN))) ||
        value->low < 0 || !(type->is_signed || (value->traits & TRAIT_BLOCK)))
        return false;
    for (int i = 0; i < term_part_count(value); i++)
        if (term_factor(value, i) % 2 && term_factor(value, i) > LARGEST_ODD_STRIDE)
            return false;
    return true;
}

static Term *fit(Walk *walk, Term *value, const IrType *type) {
    if (type->kind != TYPE_INT || outgrows_by_picks(walk, value, type))
        return value;
    if (!type->is_signed && type->size == 4 && value->high <= UINT32_MAX &&
        state_implies_nonnegative(walk, value))
        return value;
    return term_wrap(walk->terms, value, (int)type->size * 8, type->is_signed);
}

// Sums and products wrap once at the end as well as at every step.
static Term *unwrapped(Term *value, const IrType *type) {
    return value->kind == TERM_WRAP && ABS(value->value) >= type->size * 8 ? value->args[0] : value;
}

Term *truth_of(Walk *walk, Term *value, const IrType *type) {
    Terms *terms = walk->terms;
    if (type->kind == TYPE_FLOAT)
        return term_not(terms, term_real_op(terms, REAL_EQUAL, value, term_real(terms, 0)));
    return term_truth(terms, value);
}

static void note_narrowing(Walk *walk, Term *value, const IrType *type, const IrExpr *product) {
    Narrowing narrowing = {type->is_signed ? INT32_MAX : UINT32_MAX, walk->state.path,
                           walk->analysis->object_count, product != NULL,
                           .span = product ? product->span : (Span){0}};
    if (!g_hash_table_contains(walk->analysis->narrowed, value))
        g_hash_table_insert(walk->analysis->narrowed, value,
                            arena_copy(walk->analysis->arena, &narrowing, sizeof narrowing));
}

// (float *)(address + 4 * i), where a caller or a table gives the address as an integer.
static Term *as_address(Walk *walk, Term *number, const IrType *pointer) {
    enum { GIVEN = TRAITS_FREE | TRAIT_OPAQUE | TRAIT_FIXED | TRAIT_DATA };
    static const char key = 0;
    Terms *terms = walk->terms;
    Term *start = terms->zero;
    for (int i = 0; i < term_part_count(number); i++) {
        Term *part = term_part(number, i);
        if (part->kind == TERM_SYMBOL && term_factor(number, i) == 1 && part->high > UINT32_MAX &&
            !(part->symbol->traits & ~GIVEN))
            start = term_add(terms, start, part);
    }
    if (start == terms->zero || (number->traits & TRAIT_ADDRESS))
        return number;
    return term_add(
        terms, term_sub(terms, number, start),
        unknown_function(walk->analysis, &key, pointer, start->traits & GIVEN, &start, 1));
}

Term *convert(Walk *walk, Term *value, const IrType *from, const IrType *to) {
    Terms *terms = walk->terms;
    if (from->kind == TYPE_OTHER || to->kind == TYPE_OTHER)
        return unknown_value(walk->analysis, to, TRAIT_GUESS, &value, 1);
    if (to->kind == TYPE_BOOL)
        return truth_of(walk, value, from);
    if (from->kind == TYPE_INT && to->kind == TYPE_POINTER)
        return as_address(walk, value, to);
    if (to->kind == TYPE_FLOAT && from->kind != TYPE_FLOAT)
        value = term_real_op(terms, REAL_FROM_INT, value, NULL);
    if (to->kind == TYPE_FLOAT)
        return to->size == 4 && value->kind == TERM_REAL && ABS(value->real) < FLT_MAX
                   ? term_real(terms, (float)value->real)
                   : value;
    if (from->kind == TYPE_FLOAT && to->kind == TYPE_INT)
        value = term_real_op(terms, REAL_TO_INT, value, NULL);
    if (!walk->run && from->kind == TYPE_INT && from->size == 8 && to->size == 4 &&
        (value->traits & TRAITS_FREE) && value->high > INT32_MAX)
        note_narrowing(walk, value, to, NULL);
    // Unlike a size, loaded data need not fit the type that it is converted to.
    if (walk->run && from->kind == TYPE_INT && to->kind == TYPE_INT && to->size == 4 &&
        to->is_signed && (from->size > 4 || !from->is_signed) && value->kind == TERM_SYMBOL &&
        (value->traits & TRAIT_DATA) && value->high > INT32_MAX)
        approximate_value(walk, value,
                          unknown_value(walk->analysis, &type_int, TRAIT_DATA, NULL, 0));
    return fit(walk, value, to);
}

// A 32-bit value that wraps, or that may at other sizes.
static void note_on_device(Walk *walk, const IrExpr *expr, const IrType *type, Term *value) {
    if (type->kind == TYPE_INT && type->size == 4 && walk_is_recording(walk) && !walk->trace &&
        ((value->traits & (TRAIT_OPEN | TRAITS_FREE | TRAIT_OPAQUE | TRAIT_DATA)) ||
         value->kind == TERM_WRAP)) {
        Calculation step = {.result = value, .span = expr->span, .is_unsigned = !type->is_signed};
        g_ptr_array_add(walk->run->products, arena_copy(walk->run->arena, &step, sizeof step));
    }
}

Term *evaluate_cast(Walk *walk, const IrExpr *cast) {
    Term *value = evaluate(walk, cast->operands[0]);
    Term *result = convert(walk, value, cast->operands[0]->type, cast->type);
    const IrType *from = cast->operands[0]->type;
    if (walk->run && from->kind == TYPE_INT && (value->traits & TRAITS_VARYING) &&
        (from->size > 4 || (from->size == 4 && !from->is_signed && cast->type->is_signed)) &&
        !(value->traits & TRAIT_DATA))
        note_on_device(walk, cast, cast->type, result);
    Narrowing *narrowing = walk->run ? NULL : g_hash_table_lookup(walk->analysis->narrowed, value);
    if (narrowing && !narrowing->span.file)
        narrowing->span = cast->span;
    return result;
}

static Term *real_operator(Terms *terms, IrOperator op, Term *a, Term *b) {
    static const RealOp arithmetic[] = {
        [OP_ADD] = REAL_ADD, [OP_SUB] = REAL_SUB, [OP_MUL] = REAL_MUL, [OP_DIV] = REAL_DIV};
    if (op_is_basic_arithmetic(op))
        return term_real_op(terms, arithmetic[op], a, b);
    if (op == OP_NEGATE)
        return term_real_op(terms, REAL_SUB, term_real(terms, 0), a);
    if (op == OP_NOT)
        return term_truth(terms, term_real_op(terms, REAL_EQUAL, a, term_real(terms, 0)));
    bool is_swapped = op == OP_GT || op == OP_LE;
    Term *test = term_real_op(terms, op == OP_EQ || op == OP_NE ? REAL_EQUAL : REAL_LESS,
                              is_swapped ? b : a, is_swapped ? a : b);
    return op == OP_NE || op == OP_LE || op == OP_GE ? term_not(terms, test)
                                                     : term_truth(terms, test);
}

static void note_index_test(Walk *walk, const IrExpr *expr, Term *index, int64_t bound,
                            bool is_inclusive) {
    if (!walk->run || !walk_is_recording(walk) || !(index->traits & (TRAIT_BLOCK | TRAIT_THREAD)) ||
        (index->traits & ~TRAITS_VARYING))
        return;
    IndexTest test = {index, bound, is_inclusive, expr->span};
    g_ptr_array_add(walk->run->index_tests, arena_copy(walk->run->arena, &test, sizeof test));
}

static Term *less_than(Walk *walk, const IrExpr *expr, const IrType *type, Term *a, Term *b) {
    Terms *terms = walk->terms;
    if (term_is_constant(b))
        note_index_test(walk, expr, a, b->value, false);
    else if (term_is_constant(a) && a->value < INT64_MAX)
        note_index_test(walk, expr, b, a->value + 1, true);
    if (type->kind == TYPE_INT && !type->is_signed && (b == terms->zero || a == terms->zero) &&
        !((a->traits | b->traits) & TRAITS_UNCERTAIN & ~TRAIT_PLACEHOLDER) &&
        (b == terms->zero || !(b->traits & TRAIT_PLACEHOLDER)))
        return b == terms->zero ? terms->zero : term_truth(terms, b);
    Term *less = term_lt(terms, a, b);
    if (!is_wide_unsigned(type))
        return less;
    // A 64-bit unsigned value with its top bit set is held as a negative one.
    Term *is_a_huge = is_nonnegative(walk, a) ? terms->zero : term_lt(terms, a, terms->zero);
    Term *is_b_huge = is_nonnegative(walk, b) ? terms->zero : term_lt(terms, b, terms->zero);
    return term_choice(terms, is_a_huge, term_and(terms, is_b_huge, less),
                       term_or(terms, is_b_huge, less));
}

static Term *compare(Walk *walk, const IrExpr *expr, const IrType *type, Term *a, Term *b) {
    Terms *terms = walk->terms;
    if (walk->host && !walk->quiet && a == b && a->kind == TERM_SYMBOL &&
        (a->traits & TRAITS_FREE) && (expr->op == OP_EQ || expr->op == OP_NE))
        g_ptr_array_add(walk->host->self_comparisons, a);
    switch (expr->op) {
    case OP_EQ:
        return term_eq(terms, a, b);
    case OP_NE:
        return term_ne(terms, a, b);
    case OP_LT:
        return less_than(walk, expr, type, a, b);
    case OP_GT:
        return less_than(walk, expr, type, b, a);
    case OP_LE:
        return term_not(terms, less_than(walk, expr, type, b, a));
    default:
        return term_not(terms, less_than(walk, expr, type, a, b));
    }
}

static Term *divide(Walk *walk, const IrType *type, Term *a, Term *b, bool wants_remainder) {
    Terms *terms = walk->terms;
    if (is_wide_unsigned(type) && term_is_constant(a) && term_is_constant(b) && b->value) {
        uint64_t left = (uint64_t)a->value, right = (uint64_t)b->value;
        return term_constant(terms, (int64_t)(wants_remainder ? left % right : left / right));
    }
    if (is_wide_unsigned(type) && wants_remainder && b->low == b->high && b->low > 0 &&
        a->low > -TERM_UNBOUNDED && a->high < TERM_UNBOUNDED && !is_nonnegative(walk, a)) {
        int64_t carry = (int64_t)((0 - (uint64_t)b->value) % (uint64_t)b->value);
        return term_mod(
            terms,
            term_choice(terms, term_lt(terms, a, terms->zero), term_plus(terms, a, carry), a), b);
    }
    if (is_wide_unsigned(type) && !(a->traits & (TRAITS_UNCERTAIN | TRAIT_OPEN)) &&
        (a->high == TERM_UNBOUNDED || !is_nonnegative(walk, a)))
        return unknown_value(walk->analysis, type, TRAIT_GUESS, (Term *[]){a, b}, 2);
    Term *(*operation)(Terms *, Term *, Term *) = wants_remainder ? term_mod : term_div;
    if (b->high < 0) {
        Term *negated = term_scale(terms, b, -1);
        if (negated->high < 0) // the least integer is its own negative
            return unknown_value(walk->analysis, type, TRAIT_GUESS, (Term *[]){a, b}, 2);
        Term *result = divide(walk, type, a, negated, wants_remainder);
        return wants_remainder ? result : term_scale(terms, result, -1);
    }
    if (!type->is_signed || is_nonnegative(walk, a)) {
        // C rounds a negative quotient towards zero, and leaves a negative remainder.
        if (type->is_signed && (wants_remainder || (a->traits & TRAIT_DATA)) &&
            (a->traits & (TRAITS_UNCERTAIN | TRAIT_OPEN)))
            approximate_value(walk, operation(terms, a, b), a);
        return operation(terms, a, b);
    }
    return term_choice(terms, term_le(terms, terms->zero, a), operation(terms, a, b),
                       term_scale(terms, operation(terms, term_scale(terms, a, -1), b), -1));
}

static Term *integer_operator(Walk *walk, IrOperator op, const IrType *type, Term *a, Term *b) {
    Terms *terms = walk->terms;
    switch (op) {
    case OP_ADD:
        return term_add(terms, unwrapped(a, type), unwrapped(b, type));
    case OP_SUB:
        return term_sub(terms, unwrapped(a, type), unwrapped(b, type));
    case OP_MUL:
        return term_mul(terms, unwrapped(a, type), unwrapped(b, type));
    case OP_DIV:
    case OP_REM:
        return divide(walk, type, a, b, op == OP_REM);
    case OP_SHL:
        return term_mul(terms, unwrapped(a, type), term_power_of_two(terms, b));
    case OP_SHR:
        return is_wide_unsigned(type) ? divide(walk, type, a, term_power_of_two(terms, b), false)
                                      : term_div(terms, a, term_power_of_two(terms, b));
    case OP_BIT_AND:
        return term_bit_and(terms, a, b);
    case OP_BIT_OR:
        return term_bit_or(terms, a, b);
    case OP_BIT_XOR:
        return term_bit_xor(terms, a, b);
    case OP_NEGATE:
        return term_scale(terms, unwrapped(a, type), -1);
    case OP_COMPLEMENT:
        return term_sub(terms, term_constant(terms, -1), unwrapped(a, type));
    default:
        return term_not(terms, a);
    }
}

static bool looks_like_type_size(const Term *factor) {
    return term_is_constant(factor) && factor->value >= 2 && factor->value <= 16 &&
           (factor->value & (factor->value - 1)) == 0;
}

static bool is_sum(const IrExpr *expr) {
    expr = without_casts(expr);
    return expr->kind == EXPR_BINARY && (expr->op == OP_ADD || expr->op == OP_SUB);
}

static void note_on_host(Walk *walk, const IrExpr *expr, Calculation step, Term *exact) {
    HostWalk *host = walk->host;
    if (g_hash_table_contains(walk->scaled, step.left) ||
        g_hash_table_contains(walk->scaled, step.right) || expr->op == OP_SHL ||
        looks_like_type_size(step.left) || looks_like_type_size(step.right))
        if (expr->op == OP_MUL || (expr->op == OP_SHL && step.left != walk->terms->one) ||
            (op_is_basic_arithmetic(expr->op) && g_hash_table_contains(walk->scaled, step.left) &&
             !g_hash_table_contains(walk->scaled, step.right)))
            g_hash_table_add(walk->scaled, step.result);
    if (expr->op == OP_MUL && expr->kind == EXPR_BINARY)
        note_size_unit(walk, expr, step);
    GPtrArray *list = expr->op == OP_DIV || expr->op == OP_SHR       ? host->divisions
                      : expr->op == OP_REM || expr->op == OP_BIT_AND ? host->remainders
                      : expr->op == OP_MUL && exact != step.result   ? host->overflows
                                                                     : NULL;
    if (expr->op == OP_SHR)
        step.right = term_power_of_two(walk->terms, step.right);
    step.is_of_sum = list == host->divisions && is_sum(expr->operands[0]);
    if (list && walk_is_recording(walk))
        g_ptr_array_add(list, arena_copy(walk->store.arena, &step, sizeof step));
}

static bool is_callers_pointer(const Term *pointer) {
    return pointer->kind == TERM_SYMBOL && pointer->traits == (TRAIT_ADDRESS | TRAIT_PARAMETER);
}

// The distance between the two ends of a caller's range is a size like any other.
static Term *range_bytes(Walk *walk, const IrExpr *expr, Term *last, Term *first) {
    static const char key = 0;
    static const IrType count_type = {.kind = TYPE_INT, .spelling = "size_t", .size = 8};
    Analysis *analysis = walk->analysis;
    const IrType *element = expr->operands[0]->type->element;
    Term *count =
        unknown_function(analysis, &key, &count_type, TRAIT_PARAMETER, (Term *[]){last, first}, 2);
    if (value_name(analysis, last) && value_name(analysis, first))
        g_hash_table_insert(analysis->names, count,
                            arena_printf(analysis->arena, "(%s - %s)", value_name(analysis, last),
                                         value_name(analysis, first)));
    return term_scale(walk->terms, count, element ? MAX(element->size, 1) : 1);
}

// The rounds of a hash or a cipher leave nothing to reason about but what their result varies with.
static Term *without_rounds(Walk *walk, const IrExpr *expr, const IrType *type, Term *value) {
    enum { DEEPEST_MIX = 48, NARROW_RANGE = 1 << 16 };
    if ((expr->op != OP_BIT_XOR && expr->op != OP_BIT_OR) || value->depth <= DEEPEST_MIX ||
        (value->low >= 0 && value->high < NARROW_RANGE))
        return value;
    // A scheduler evaluates a word of phase bits, however often it has been flipped.
    if (walk->trace && (value->traits & TRAIT_TICKET) && !(value->traits & TRAIT_GUESS))
        return value;
    unsigned loaded = value->traits & (TRAIT_DATA | TRAIT_COLLECTIVE | TRAIT_TICKET);
    g_autoptr(GPtrArray) inputs =
        term_symbols(walk->terms, value, TRAITS_VARYING | TRAIT_PLACEHOLDER);
    return unknown_function(walk->analysis, value, type, loaded ? loaded : TRAIT_GUESS,
                            (Term **)inputs->pdata, (int)inputs->len);
}

// ((int)count + 255) / 256 is the same term as it would be in 64 bits, but holds less.
static void note_narrowed_quotient(Walk *walk, Term *dividend, const Term *divisor,
                                   Term *quotient) {
    for (int i = 0; i < term_part_count(dividend) && divisor->low > 1; i++) {
        const Narrowing *size =
            g_hash_table_lookup(walk->analysis->narrowed, term_part(dividend, i));
        if (!size || size->is_product || !term_is_constant(divisor))
            continue;
        Narrowing narrowing = *size;
        narrowing.dividend = term_part(dividend, i);
        g_hash_table_insert(walk->analysis->narrowed, quotient,
                            arena_copy(walk->analysis->arena, &narrowing, sizeof narrowing));
    }
}

Term *apply_operator(Walk *walk, const IrExpr *expr, const IrType *type, Term *a, Term *b) {
    if (type->kind == TYPE_FLOAT)
        return real_operator(walk->terms, expr->op, a, b);
    if (op_is_comparison(expr->op))
        return compare(walk, expr, type, a, b);
    if (!walk->run && expr->op == OP_SUB && is_callers_pointer(a) && is_callers_pointer(b) &&
        a != b)
        return range_bytes(walk, expr, a, b);
    Term *exact = integer_operator(walk, expr->op, type, a, b);
    Term *result =
        expr->op == OP_NOT ? exact : without_rounds(walk, expr, type, fit(walk, exact, type));
    if (walk->run && (expr->op == OP_MUL || expr->op == OP_SHL))
        note_on_device(walk, expr, type, result);
    // Sums are kept expanded, so (n + 1) * m is known by its part n * m.
    for (int i = 0; !walk->run && expr->op == OP_MUL && type->size == 4 && !term_is_constant(a) &&
                    !term_is_constant(b) && i < term_part_count(result);
         i++)
        if (term_part(result, i)->kind == TERM_PRODUCT)
            note_narrowing(walk, term_part(result, i), type, expr);
    if (!walk->run && expr->op == OP_DIV && type->size == 4 && result->kind == TERM_DIV)
        note_narrowed_quotient(walk, a, b, result);
    if (walk->host && b)
        note_on_host(walk, expr, (Calculation){a, b, result, .span = expr->span}, exact);
    return result;
}
