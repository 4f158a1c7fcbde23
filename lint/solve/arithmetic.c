// Builders of numeric terms.
#include "lint/solve/term.h"

#include <float.h>
#include <math.h>

enum { MOST_PARTS = 48, MOST_PRODUCT_ARGS = 8, MOST_MASK_RUNS = 4 };

// Constants wrap at 64 bits, as the widest C type does.
static int64_t times(int64_t a, int64_t b) {
    return (int64_t)((uint64_t)a * (uint64_t)b);
}

static int64_t plus(int64_t a, int64_t b) {
    return (int64_t)((uint64_t)a + (uint64_t)b);
}

static Term *node(Terms *terms, TermKind kind, Term *a, Term *b) {
    Term *args[] = {a, b};
    return term_intern(terms, (Term){.kind = kind, .args = args, .count = b ? 2 : 1});
}

static Term *commuting_node(Terms *terms, TermKind kind, Term *a, Term *b) {
    return a->id < b->id ? node(terms, kind, a, b) : node(terms, kind, b, a);
}

// Stands for a result that is too large to be worth expanding.
static Term *too_large(Terms *terms, Term *a, Term *b) {
    Term *args[] = {a, b};
    return term_apply(terms, symbol_new(terms, TRAIT_GUESS, -TERM_UNBOUNDED, TERM_UNBOUNDED, NULL),
                      args, 2);
}

// A sum that is not yet a term, so that its first parts leave none behind.
typedef struct {
    int64_t offset;
    int count;
    Term *parts[MOST_PARTS];
    int64_t factors[MOST_PARTS];
} Sum;

// False, with nothing added, if there is no room.
static bool sum_add(Sum *sum, Term *term, int64_t factor) {
    int count = term_part_count(term);
    if (sum->count + count > MOST_PARTS)
        return false;
    sum->offset = plus(sum->offset, times(term_offset(term), factor));
    for (int i = 0, at = 0; i < count; i++) {
        Term *part = term_part(term, i);
        while (at < sum->count && sum->parts[at]->id < part->id)
            at++;
        if (at == sum->count || sum->parts[at] != part) {
            for (int j = sum->count++; j > at; j--) {
                sum->parts[j] = sum->parts[j - 1];
                sum->factors[j] = sum->factors[j - 1];
            }
            sum->parts[at] = part;
            sum->factors[at] = 0;
        }
        sum->factors[at] = plus(sum->factors[at], times(term_factor(term, i), factor));
    }
    return true;
}

static Term *sum_finish(Terms *terms, Sum *sum) {
    int count = 0;
    for (int i = 0; i < sum->count; i++) {
        sum->parts[count] = sum->parts[i];
        sum->factors[count] = sum->factors[i];
        count += sum->factors[i] != 0;
    }
    if (count == 0)
        return term_constant(terms, sum->offset);
    if (count == 1 && sum->factors[0] == 1 && sum->offset == 0)
        return sum->parts[0];
    return term_intern(terms, (Term){.kind = TERM_SUM,
                                     .value = sum->offset,
                                     .args = sum->parts,
                                     .factors = sum->factors,
                                     .count = count});
}

Term *term_sum(Terms *terms, int64_t offset, Term *const *args, const int64_t *factors, int count) {
    Sum sum;
    sum.offset = offset;
    sum.count = 0;
    for (int i = 0; i < count; i++) {
        if (sum_add(&sum, args[i], factors[i]))
            continue;
        Term *rest = too_large(terms, sum_finish(terms, &sum), args[i]);
        sum.offset = sum.count = 0;
        sum_add(&sum, rest, 1);
    }
    return sum_finish(terms, &sum);
}

Term *term_add_scaled(Terms *terms, Term *a, Term *b, int64_t factor) {
    if (factor == 0 || b == terms->zero)
        return a;
    if (a == terms->zero && factor == 1)
        return b;
    return term_sum(terms, 0, (Term *[]){a, b}, (int64_t[]){1, factor}, 2);
}

Term *term_add(Terms *terms, Term *a, Term *b) {
    return term_add_scaled(terms, a, b, 1);
}

Term *term_sub(Terms *terms, Term *a, Term *b) {
    return term_add_scaled(terms, a, b, -1);
}

Term *term_plus(Terms *terms, Term *a, int64_t constant) {
    return term_add_scaled(terms, a, terms->one, constant);
}

Term *term_scale(Terms *terms, Term *a, int64_t factor) {
    return factor == 1 ? a : term_add_scaled(terms, terms->zero, a, factor);
}

static Term *multiply_parts(Terms *terms, Term *a, Term *b) {
    if (term_is_truth(a) || term_is_truth(b))
        return term_is_truth(a) ? term_choice(terms, a, b, terms->zero)
                                : term_choice(terms, b, a, terms->zero);
    int left = a->kind == TERM_PRODUCT ? a->count : 1;
    int right = b->kind == TERM_PRODUCT ? b->count : 1;
    if (left + right > MOST_PRODUCT_ARGS)
        return too_large(terms, a, b);
    Term **from_a = left > 1 ? a->args : &a, **from_b = right > 1 ? b->args : &b;
    Term *args[MOST_PRODUCT_ARGS];
    for (int i = 0, j = 0; i < left || j < right;) {
        if (j == right || (i < left && from_a[i]->id < from_b[j]->id)) {
            args[i + j] = from_a[i];
            i++;
        } else {
            args[i + j] = from_b[j];
            j++;
        }
    }
    return term_intern(terms, (Term){.kind = TERM_PRODUCT, .args = args, .count = left + right});
}

Term *term_mul(Terms *terms, Term *a, Term *b) {
    if (term_is_constant(a) || term_is_constant(b))
        return term_is_constant(a) ? term_scale(terms, b, a->value)
                                   : term_scale(terms, a, b->value);
    if (term_part_count(a) * term_part_count(b) > MOST_PARTS / 2)
        return too_large(terms, a, b);
    Term *product = term_scale(terms, b, term_offset(a));
    for (int i = 0; i < term_part_count(a); i++) {
        Term *part = term_part(a, i);
        int64_t factor = term_factor(a, i);
        product = term_add_scaled(terms, product, part, times(factor, term_offset(b)));
        for (int j = 0; j < term_part_count(b); j++)
            product = term_add_scaled(terms, product, multiply_parts(terms, part, term_part(b, j)),
                                      times(factor, term_factor(b, j)));
    }
    return product;
}

// Splits `a` into `*whole` times the positive divisor and the returned rest.
static Term *split_multiples(Terms *terms, Term *a, int64_t divisor, Term **whole) {
    int64_t factors[MOST_PARTS];
    for (int i = 0; i < term_part_count(a); i++)
        factors[i] = term_factor(a, i) % divisor == 0 ? term_factor(a, i) / divisor : 0;
    *whole = term_sum(terms, integer_floor_div(term_offset(a), divisor),
                      a->kind == TERM_SUM ? a->args : &a, factors, term_part_count(a));
    return term_add_scaled(terms, a, *whole, -divisor);
}

Term *term_div(Terms *terms, Term *a, Term *b) {
    if (term_is_constant(a) && term_is_constant(b) && b->value)
        return term_constant(terms, integer_floor_div(a->value, b->value));
    if (!term_is_constant(b))
        return a == terms->zero ? a : a == b ? terms->one : node(terms, TERM_DIV, a, b);
    if (b->value == 0 || b->value == INT64_MIN)
        return too_large(terms, a, b);
    if (b->value < 0)
        return term_div(terms, term_scale(terms, a, -1), term_scale(terms, b, -1));
    Term *whole, *rest = split_multiples(terms, a, b->value, &whole);
    return term_add(terms, whole, node(terms, TERM_DIV, rest, b));
}

Term *term_mod(Terms *terms, Term *a, Term *b) {
    if (!term_is_constant(b))
        return a == terms->zero || a == b ? terms->zero : node(terms, TERM_MOD, a, b);
    if (b->value <= 0)
        return too_large(terms, a, b);
    Term *whole, *rest = split_multiples(terms, a, b->value, &whole);
    int64_t period = integer_floor_div(rest->low, b->value);
    if (period == integer_floor_div(rest->high, b->value) && rest->high < TERM_UNBOUNDED)
        return term_plus(terms, rest, times(period, -b->value));
    return node(terms, TERM_MOD, rest, b);
}

Term *term_wrap(Terms *terms, Term *a, int bits, bool is_signed) {
    if (term_is_constant(a))
        return term_constant(terms, integer_wrap(a->value, bits, is_signed));
    // A value that is not known is presumed small enough for an int.
    if (bits >= 64 || bits <= 0 || (bits >= 32 && (a->traits & (TRAITS_UNCERTAIN | TRAIT_OPEN))))
        return a;
    if (a->kind == TERM_WRAP && ABS(a->value) >= bits)
        a = a->args[0];
    if (integer_wrap(a->low, bits, is_signed) == a->low &&
        integer_wrap(a->high, bits, is_signed) == a->high)
        return a;
    return term_intern(
        terms,
        (Term){.kind = TERM_WRAP, .value = is_signed ? -bits : bits, .args = &a, .count = 1});
}

static Term *extreme(Terms *terms, TermKind kind, Term *a, Term *b) {
    Term *difference = term_sub(terms, a, b);
    if (difference->high <= 0 || difference->low >= 0)
        return (difference->high <= 0) == (kind == TERM_MIN) ? a : b;
    return commuting_node(terms, kind, a, b);
}

Term *term_min(Terms *terms, Term *a, Term *b) {
    return extreme(terms, TERM_MIN, a, b);
}

Term *term_max(Terms *terms, Term *a, Term *b) {
    return extreme(terms, TERM_MAX, a, b);
}

// Each run of ones in a mask is a quotient and a remainder, which stay linear. NULL if too many.
static Term *apply_mask(Terms *terms, Term *a, int64_t mask) {
    if (mask < 0) {
        Term *cleared = apply_mask(terms, a, ~mask);
        return cleared ? term_sub(terms, a, cleared) : NULL;
    }
    Term *result = terms->zero;
    for (int runs = 0; mask; runs++) {
        int start = __builtin_ctzll((uint64_t)mask);
        int length = __builtin_ctzll(~(uint64_t)(mask >> start));
        if (runs == MOST_MASK_RUNS || start + length > 61)
            return NULL;
        Term *shifted = term_div(terms, a, term_constant(terms, INT64_C(1) << start));
        Term *field = term_mod(terms, shifted, term_constant(terms, INT64_C(1) << length));
        result = term_add_scaled(terms, result, field, INT64_C(1) << start);
        mask = mask >> (start + length) << (start + length);
    }
    return result;
}

static bool lies_above(const Term *high, const Term *low) {
    int64_t step = integer_gcd(term_common_factor(high), term_offset(high));
    return low->low >= 0 && low->high < (step & -step);
}

static bool is_flag(const Term *term) {
    return term->low >= 0 && term->high <= 1;
}

Term *term_bit_and(Terms *terms, Term *a, Term *b) {
    if (term_is_constant(a) && term_is_constant(b))
        return term_constant(terms, a->value & b->value);
    if (a == b)
        return a;
    if (is_flag(a) && is_flag(b))
        return term_and(terms, term_truth(terms, a), term_truth(terms, b));
    Term *masked = term_is_constant(b)   ? apply_mask(terms, a, b->value)
                   : term_is_constant(a) ? apply_mask(terms, b, a->value)
                                         : NULL;
    if (masked)
        return masked;
    if (lies_above(a, b) || lies_above(b, a))
        return terms->zero;
    return commuting_node(terms, TERM_BIT_AND, a, b);
}

Term *term_bit_or(Terms *terms, Term *a, Term *b) {
    if (is_flag(a) && is_flag(b))
        return term_or(terms, term_truth(terms, a), term_truth(terms, b));
    return term_sub(terms, term_add(terms, a, b), term_bit_and(terms, a, b));
}

Term *term_bit_xor(Terms *terms, Term *a, Term *b) {
    if (a->kind == TERM_BIT_XOR && (a->args[0] == b || a->args[1] == b))
        return a->args[a->args[0] == b];
    bool is_data = (a->traits | b->traits) & TRAITS_UNCERTAIN;
    Term *both = is_data ? NULL : term_bit_and(terms, a, b);
    if (!both || both->kind == TERM_BIT_AND)
        return a == terms->zero   ? b
               : b == terms->zero ? a
                                  : commuting_node(terms, TERM_BIT_XOR, a, b);
    return term_add_scaled(terms, term_add(terms, a, b), both, -2);
}

Term *term_power_of_two(Terms *terms, Term *exponent) {
    if (term_is_constant(exponent))
        return term_constant(terms, (int64_t)(UINT64_C(1) << (exponent->value & 63)));
    return node(terms, TERM_POWER_OF_TWO, exponent, NULL);
}

Term *term_bit_length(Terms *terms, Term *a) {
    return term_is_constant(a) ? term_constant(terms, integer_bit_length(a->value))
                               : node(terms, TERM_BIT_LENGTH, a, NULL);
}

static double fold_real(RealOp op, double a, double b) {
    switch (op) {
    case REAL_ADD:
        return a + b;
    case REAL_SUB:
        return a - b;
    case REAL_MUL:
        return a * b;
    case REAL_DIV:
        return b != 0 ? a / b : NAN;
    case REAL_MIN:
        return fmin(a, b);
    case REAL_MAX:
        return fmax(a, b);
    case REAL_POW:
        return pow(a, b);
    case REAL_CEIL:
        return ceil(a);
    case REAL_FLOOR:
        return floor(a);
    case REAL_ROUND:
        return round(a);
    case REAL_SQRT:
        return sqrt(a);
    case REAL_LOG2:
        return log2(a);
    default:
        return NAN;
    }
}

static bool is_whole_real(const Term *term) {
    return term->kind == TERM_REAL_OP && term->value == REAL_FROM_INT;
}

// The integer that a real is; NULL if it may have a fraction.
static Term *as_integer(Terms *terms, Term *real) {
    if (real->kind == TERM_REAL && real->real == floor(real->real) && fabs(real->real) < INT32_MAX)
        return term_constant(terms, (int64_t)real->real);
    return is_whole_real(real) ? real->args[0] : NULL;
}

// ceil(n / 256.0) and (int)((n + 255.0f) / 256) are ways to round a grid up. Returns the integer
// that such arithmetic on sizes comes to, or NULL.
static Term *in_integers(Terms *terms, RealOp op, Term *a, Term *b) {
    bool rounds = op == REAL_CEIL || op == REAL_FLOOR || op == REAL_TO_INT;
    if (rounds ? a->kind != TERM_REAL_OP || a->value != REAL_DIV
               : op != REAL_ADD && op != REAL_SUB && op != REAL_MUL)
        return NULL;
    if (rounds) {
        b = a->args[1];
        a = a->args[0];
    }
    unsigned barred = op == REAL_CEIL ? TRAITS_VARYING : TRAITS_VARYING | TRAIT_DATA;
    if (((a->traits | b->traits) & barred) || (a->kind == TERM_REAL && b->kind == TERM_REAL))
        return NULL;
    Term *left = as_integer(terms, a), *right = as_integer(terms, b);
    if (!left || !right || (rounds && right->high <= 0))
        return NULL;
    if (!rounds)
        return op == REAL_MUL ? term_mul(terms, left, right)
                              : term_add_scaled(terms, left, right, op == REAL_ADD ? 1 : -1);
    return term_div(
        terms, op == REAL_CEIL ? term_plus(terms, term_add(terms, left, right), -1) : left, right);
}

// Whether every float compares with it as the integer that it was made from does.
static bool is_small_real(const Term *term) {
    return term->kind == TERM_REAL && fabs(term->real) < 1 << FLT_MANT_DIG;
}

Term *term_real_op(Terms *terms, RealOp op, Term *a, Term *b) {
    // threadIdx.x < blockDim.x / 32.f
    if (op == REAL_LESS && is_whole_real(a) && is_small_real(b))
        return term_lt(terms, a->args[0], term_constant(terms, (int64_t)ceil(b->real)));
    if (op == REAL_LESS && is_small_real(a) && is_whole_real(b))
        return term_lt(terms, term_constant(terms, (int64_t)floor(a->real)), b->args[0]);
    Term *whole = in_integers(terms, op, a, b);
    if (whole)
        return op == REAL_TO_INT ? whole : term_real_op(terms, REAL_FROM_INT, whole, NULL);
    if (op == REAL_FROM_INT && term_is_constant(a))
        return term_real(terms, (double)a->value);
    if (is_whole_real(a) &&
        (op == REAL_TO_INT || op == REAL_CEIL || op == REAL_FLOOR || op == REAL_ROUND))
        return op == REAL_TO_INT ? a->args[0] : a;
    if (a->kind == TERM_REAL && (!b || b->kind == TERM_REAL)) {
        double right = b ? b->real : 0;
        if (op == REAL_LESS || op == REAL_EQUAL)
            return term_constant(terms, op == REAL_LESS ? a->real < right : a->real == right);
        if (op != REAL_TO_INT)
            return term_real(terms, fold_real(op, a->real, right));
        if (fabs(a->real) < (double)TERM_UNBOUNDED)
            return term_constant(terms, (int64_t)a->real);
    }
    Term *args[] = {a, b};
    return term_intern(terms,
                       (Term){.kind = TERM_REAL_OP, .value = op, .args = args, .count = b ? 2 : 1});
}
