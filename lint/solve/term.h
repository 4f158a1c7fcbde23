// Symbolic values. Terms are shared, so equal terms are one pointer, and they simplify as they are
// built. Integers are mathematical; a truth value is 0 or 1; sums and products are kept expanded.
#pragma once

#include "lint/base/arena.h"

#include <stdbool.h>
#include <stdint.h>

#define TERM_UNBOUNDED (INT64_C(1) << 62)

// Where a symbol's value comes from. A term has the traits of all that it is built from.
typedef enum {
    TRAIT_THREAD = 1 << 0,
    TRAIT_BLOCK = 1 << 1,
    TRAIT_COUNTER = 1 << 2,      // the iteration of a loop
    TRAIT_OPEN = 1 << 3,         // a counter whose last iteration is not known
    TRAIT_INPUT = 1 << 4,        // read from the command line or a file, so free to pick
    TRAIT_PARAMETER = 1 << 5,    // given by a caller that is out of sight
    TRAIT_OPAQUE = 1 << 6,       // comes from code that is out of sight
    TRAIT_DATA = 1 << 7,         // loaded from device memory
    TRAIT_COLLECTIVE = 1 << 8,   // exchanged between threads
    TRAIT_TICKET = 1 << 9,       // returned by an atomic
    TRAIT_PITCH = 1 << 10,       // chosen by a pitched allocation
    TRAIT_ADDRESS = 1 << 11,     // the start of an allocation; survives only sums and choices
    TRAIT_PLACEHOLDER = 1 << 12, // a variable's value at the head of a loop under study
    TRAIT_REAL = 1 << 13,        // floating-point arithmetic that did not fold
    TRAIT_GUESS = 1 << 14,       // stands for a computation that was too hard to follow
    TRAIT_FIXED = 1 << 15,       // opaque, but callers in sight choose it, so it is never picked
    TRAITS_VARYING = TRAIT_THREAD | TRAIT_BLOCK | TRAIT_COUNTER,
    TRAITS_FREE = TRAIT_INPUT | TRAIT_PARAMETER,
    TRAITS_UNCERTAIN = TRAITS_FREE | TRAIT_OPAQUE | TRAIT_DATA | TRAIT_COLLECTIVE | TRAIT_TICKET |
                       TRAIT_PITCH | TRAIT_ADDRESS | TRAIT_PLACEHOLDER | TRAIT_REAL | TRAIT_GUESS,
    TRAITS_ANY = (1 << 16) - 1,
} Trait;

// A variable, or a function of which nothing is known but that equal arguments give equal results.
typedef struct {
    unsigned traits;
    int64_t low, high;
    const char *name;  // may be NULL
    void *owner;       // for the maker's use
    unsigned first_id; // no term of it is older
} Symbol;

typedef enum {
    TERM_CONSTANT,
    TERM_REAL,
    TERM_SYMBOL, // applied to its arguments, if any
    TERM_REAL_OP,
    TERM_SUM, // value + the sum of factors[i] * args[i]
    TERM_PRODUCT,
    TERM_DIV, // rounds down
    TERM_MOD,
    TERM_WRAP, // into `value` bits, signed if `value` is negative
    TERM_MIN,
    TERM_MAX,
    TERM_BIT_AND,
    TERM_BIT_XOR,
    TERM_POWER_OF_TWO,
    TERM_BIT_LENGTH, // of a positive number; else zero
    TERM_CHOICE,
    TERM_AT_MOST_ZERO,
    TERM_ZERO,
    TERM_NONZERO,
    TERM_AND,
    TERM_OR,
} TermKind;

static inline bool kind_is_connective(TermKind kind) {
    return kind >= TERM_AND;
}

typedef enum {
    REAL_ADD,
    REAL_SUB,
    REAL_MUL,
    REAL_DIV,
    REAL_MIN,
    REAL_MAX,
    REAL_POW,
    REAL_LESS,
    REAL_EQUAL,
    REAL_FROM_INT,
    REAL_TO_INT,
    REAL_CEIL,
    REAL_FLOOR,
    REAL_ROUND,
    REAL_SQRT,
    REAL_LOG2,
} RealOp;

typedef struct Term Term;
struct Term {
    TermKind kind;
    unsigned traits;
    unsigned id, hash;
    int count;
    int depth; // of the deepest argument, plus one
    union {
        int64_t value;
        double real;
    };
    int64_t low, high;
    const Symbol *symbol;
    Term **args;
    int64_t *factors;
    Term *negation;
    // The first few terms of which this is the youngest argument, as a chain. See term_intern.
    Term *first_user, *next_user;
    // Scratch for one traversal at a time.
    unsigned visit, evaluation;
    int64_t evaluated;
};

typedef struct {
    Arena *arena;
    GArray *tables; // of the terms that are in no argument's chain. See term_intern
    unsigned next_id, visit, evaluation;
    Term *zero, *one;
    int64_t rewrites;                 // terms that substitutions have gone through
    struct Replacement *replacements; // the latest of term_replace
} Terms;

Terms *terms_new(Arena *arena);

Symbol *symbol_new(Terms *terms, unsigned traits, int64_t low, int64_t high, const char *name);
Term *term_apply(Terms *terms, const Symbol *symbol, Term *const *args, int count);
Term *term_variable(Terms *terms, unsigned traits, int64_t low, int64_t high, const char *name);
Term *term_constant(Terms *terms, int64_t value);
Term *term_real(Terms *terms, double value);
// The shared term of this form. The builders below simplify first, and are what callers use.
Term *term_intern(Terms *terms, Term form);

static inline bool term_is_constant(const Term *term) {
    return term->kind == TERM_CONSTANT;
}
static inline bool term_is_false(const Term *term) {
    return term_is_constant(term) && term->value == 0;
}
static inline bool term_is_true(const Term *term) {
    return term_is_constant(term) && term->value != 0;
}
static inline bool term_is_truth(const Term *term) {
    return term->kind >= TERM_AT_MOST_ZERO;
}

// Any integer term read as a constant plus multiples of parts that are not sums.
static inline int term_part_count(const Term *term) {
    return term->kind == TERM_SUM ? term->count : !term_is_constant(term);
}
static inline Term *term_part(Term *term, int i) {
    return term->kind == TERM_SUM ? term->args[i] : term;
}
static inline int64_t term_factor(const Term *term, int i) {
    return term->kind == TERM_SUM ? term->factors[i] : 1;
}
static inline int64_t term_offset(const Term *term) {
    return term->kind == TERM_SUM || term_is_constant(term) ? term->value : 0;
}
int64_t term_factor_of(Term *term, const Term *part);
// The greatest common divisor of the parts' factors; 0 for a constant.
int64_t term_common_factor(const Term *term);

int64_t integer_gcd(int64_t a, int64_t b);
int64_t integer_floor_div(int64_t a, int64_t b);
int64_t integer_wrap(int64_t value, int bits, bool is_signed);

Term *term_add(Terms *terms, Term *a, Term *b);
Term *term_sub(Terms *terms, Term *a, Term *b);
Term *term_plus(Terms *terms, Term *a, int64_t constant);
Term *term_scale(Terms *terms, Term *a, int64_t factor);
Term *term_add_scaled(Terms *terms, Term *a, Term *b, int64_t factor);
// offset + the sum of factors[i] * args[i]
Term *term_sum(Terms *terms, int64_t offset, Term *const *args, const int64_t *factors, int count);
Term *term_mul(Terms *terms, Term *a, Term *b);
Term *term_div(Terms *terms, Term *a, Term *b);
Term *term_mod(Terms *terms, Term *a, Term *b);
Term *term_wrap(Terms *terms, Term *a, int bits, bool is_signed);
Term *term_min(Terms *terms, Term *a, Term *b);
Term *term_max(Terms *terms, Term *a, Term *b);
Term *term_bit_and(Terms *terms, Term *a, Term *b);
Term *term_bit_or(Terms *terms, Term *a, Term *b);
Term *term_bit_xor(Terms *terms, Term *a, Term *b);
Term *term_power_of_two(Terms *terms, Term *exponent);
Term *term_bit_length(Terms *terms, Term *a);
Term *term_real_op(Terms *terms, RealOp op, Term *a, Term *b);

Term *term_le(Terms *terms, Term *a, Term *b);
Term *term_lt(Terms *terms, Term *a, Term *b);
Term *term_eq(Terms *terms, Term *a, Term *b);
Term *term_ne(Terms *terms, Term *a, Term *b);
Term *term_truth(Terms *terms, Term *a);
Term *term_not(Terms *terms, Term *a);
Term *term_and(Terms *terms, Term *a, Term *b);
Term *term_or(Terms *terms, Term *a, Term *b);
// `kind` is TERM_AND or TERM_OR.
Term *term_join(Terms *terms, TermKind kind, Term *const *args, int count);
Term *term_choice(Terms *terms, Term *condition, Term *yes, Term *no);

// A condition read as a conjunction.
static inline int term_conjunct_count(const Term *term) {
    return term->kind == TERM_AND ? term->count : !term_is_true(term);
}
static inline Term *term_conjunct(Term *term, int i) {
    return term->kind == TERM_AND ? term->args[i] : term;
}
bool term_has_conjunct(Term *condition, const Term *conjunct);

static inline void term_start_traversal(Terms *terms) {
    terms->visit++;
}

// Whether the present traversal meets the term for the first time.
static inline bool term_meet(const Terms *terms, Term *term) {
    bool is_new = term->visit != terms->visit;
    term->visit = terms->visit;
    return is_new;
}

static inline int64_t integer_bit_length(int64_t a) {
    return a > 0 ? 64 - __builtin_clzll((uint64_t)a) : 0;
}
