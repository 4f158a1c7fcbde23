// Sharing of terms, and the range and traits of each.
#include "lint/solve/term.h"

#include <string.h>

__extension__ typedef __int128 Wide;

typedef struct {
    unsigned hash;
    Term *term; // NULL in a free one
} Slot;

// A set of terms, by open addressing.
typedef struct {
    Slot *slots;
    unsigned slot_count, used_slots;
} Table;

static bool same_form(const Term *a, const Term *b) {
    if (a->kind != b->kind || a->value != b->value || a->symbol != b->symbol ||
        a->count != b->count)
        return false;
    for (int i = 0; i < a->count; i++)
        if (a->args[i] != b->args[i] || (a->factors && a->factors[i] != b->factors[i]))
            return false;
    return true;
}

// The slot of the term of that form, or else the free one where it belongs.
static Slot *slot_for(const Table *table, const Term *form) {
    for (unsigned at = form->hash;; at++) {
        Slot *slot = &table->slots[at & (table->slot_count - 1)];
        if (!slot->term || (slot->hash == form->hash && same_form(slot->term, form)))
            return slot;
    }
}

static void grow_table(Table *table) {
    Table old = *table;
    table->slot_count = MAX(2 * old.slot_count, 256);
    // Fresh pages from calloc would fault twice, as each slot is read before it is written.
    gsize size = table->slot_count * sizeof(Slot);
    table->slots = memset(g_malloc(size), 0, size);
    for (unsigned i = 0; i < old.slot_count; i++) {
        unsigned at = old.slots[i].hash;
        while (old.slots[i].term && table->slots[at & (table->slot_count - 1)].term)
            at++;
        if (old.slots[i].term)
            table->slots[at & (table->slot_count - 1)] = old.slots[i];
    }
    g_free(old.slots);
}

// The table for terms whose youngest piece has that id. Constants have the first to themselves.
static Table *table_for(Terms *terms, unsigned id) {
    enum { IDS_FOR_TABLE = 4096 };
    guint index = (id + IDS_FOR_TABLE - 1) / IDS_FOR_TABLE;
    if (index >= terms->tables->len)
        g_array_set_size(terms->tables, index + 1);
    Table *table = &g_array_index(terms->tables, Table, index);
    if (table->used_slots >= table->slot_count / 2)
        grow_table(table);
    return table;
}

static void free_table(void *table) {
    g_free(((Table *)table)->slots);
}

Terms *terms_new(Arena *arena) {
    Terms *terms = ARENA_NEW(arena, Terms);
    terms->arena = arena;
    terms->tables =
        arena_adopt(arena, g_array_new(false, true, sizeof(Table)), (GDestroyNotify)g_array_unref);
    g_array_set_clear_func(terms->tables, free_table);
    terms->zero = term_intern(terms, (Term){.kind = TERM_CONSTANT, .value = 0});
    terms->one = term_intern(terms, (Term){.kind = TERM_CONSTANT, .value = 1});
    return terms;
}

int64_t integer_gcd(int64_t a, int64_t b) {
    while (b && b != -1) {
        int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return b || a == INT64_MIN ? 1 : ABS(a);
}

int64_t integer_floor_div(int64_t a, int64_t b) {
    if (b == 0 || b == -1)
        return b ? (int64_t)(0 - (uint64_t)a) : 0;
    return a / b - (a % b != 0 && (a < 0) != (b < 0));
}

int64_t integer_wrap(int64_t value, int bits, bool is_signed) {
    if (bits >= 64)
        return value;
    int64_t period = INT64_C(1) << bits, low = value & (period - 1);
    return is_signed && low >= period / 2 ? low - period : low;
}

static int64_t saturate(Wide value) {
    return (int64_t)CLAMP(value, -(Wide)TERM_UNBOUNDED, (Wide)TERM_UNBOUNDED);
}

static void set_range(Term *term, Wide low, Wide high) {
    term->low = saturate(low);
    term->high = saturate(high);
}

static void bound_sum(Term *term) {
    Wide low = term->value, high = term->value;
    bool is_open_below = false, is_open_above = false;
    for (int i = 0; i < term->count; i++) {
        const Term *part = term->args[i];
        int64_t factor = term->factors[i];
        int64_t least = saturate((Wide)factor * (factor > 0 ? part->low : part->high));
        int64_t most = saturate((Wide)factor * (factor > 0 ? part->high : part->low));
        is_open_below |= least == -TERM_UNBOUNDED;
        is_open_above |= most == TERM_UNBOUNDED;
        low += least;
        high += most;
    }
    set_range(term, is_open_below ? -TERM_UNBOUNDED : low, is_open_above ? TERM_UNBOUNDED : high);
}

static void bound_product(Term *term) {
    set_range(term, 1, 1);
    for (int i = 0; i < term->count; i++) {
        const Term *by = term->args[i];
        Wide a = (Wide)term->low * by->low, b = (Wide)term->low * by->high;
        Wide c = (Wide)term->high * by->low, d = (Wide)term->high * by->high;
        set_range(term, MIN(MIN(a, b), MIN(c, d)), MAX(MAX(a, b), MAX(c, d)));
    }
}

// A divisor is presumed positive.
static void bound_quotient(Term *term, const Term *a, const Term *b) {
    int64_t least = MAX(b->low, 1), most = MAX(b->high, 1);
    int64_t low = integer_floor_div(a->low, a->low < 0 ? least : most);
    int64_t high = integer_floor_div(a->high, a->high < 0 ? most : least);
    set_range(term, a->low == -TERM_UNBOUNDED ? a->low : low,
              a->high == TERM_UNBOUNDED ? a->high : high);
}

static void bound_pair(Term *term, const Term *a, const Term *b) {
    if (term->kind == TERM_DIV)
        bound_quotient(term, a, b);
    else if (term->kind == TERM_MOD)
        set_range(term, 0, MIN(MAX(b->high, 1) - 1, a->low >= 0 ? a->high : TERM_UNBOUNDED));
    else if (term->kind == TERM_MIN)
        set_range(term, MIN(a->low, b->low), MIN(a->high, b->high));
    else if (term->kind == TERM_MAX)
        set_range(term, MAX(a->low, b->low), MAX(a->high, b->high));
    else if (term->kind == TERM_BIT_AND && (a->low >= 0 || b->low >= 0))
        set_range(
            term, 0,
            MIN(a->low >= 0 ? a->high : TERM_UNBOUNDED, b->low >= 0 ? b->high : TERM_UNBOUNDED));
    else if (term->kind == TERM_BIT_XOR && a->low >= 0 && b->low >= 0)
        set_range(term, 0, ((Wide)1 << g_bit_storage((gulong)MAX(a->high, b->high))) - 1);
}

static void bound(Term *term) {
    Term **args = term->args;
    set_range(term, -TERM_UNBOUNDED, TERM_UNBOUNDED);
    switch (term->kind) {
    case TERM_CONSTANT:
        set_range(term, term->value, term->value);
        break;
    case TERM_SYMBOL:
        set_range(term, term->symbol->low, term->symbol->high);
        break;
    case TERM_REAL:
        break;
    case TERM_REAL_OP:
        if (term->value == REAL_LESS || term->value == REAL_EQUAL)
            set_range(term, 0, 1);
        break;
    case TERM_SUM:
        bound_sum(term);
        break;
    case TERM_PRODUCT:
        bound_product(term);
        break;
    case TERM_WRAP: {
        Wide period = (Wide)1 << ABS(term->value), low = term->value < 0 ? -period / 2 : 0;
        set_range(term, low, low + period - 1);
        break;
    }
    case TERM_BIT_LENGTH:
        set_range(term, integer_bit_length(args[0]->low), integer_bit_length(args[0]->high));
        break;
    case TERM_POWER_OF_TWO:
        set_range(term, (Wide)1 << CLAMP(args[0]->low, 0, 62),
                  (Wide)1 << CLAMP(args[0]->high, 0, 62));
        break;
    case TERM_CHOICE:
        set_range(term, MIN(args[1]->low, args[2]->low), MAX(args[1]->high, args[2]->high));
        break;
    default:
        if (term_is_truth(term))
            set_range(term, 0, 1);
        else
            bound_pair(term, args[0], args[1]);
    }
}

static unsigned gather_traits(const Term *term) {
    unsigned traits = 0;
    for (int i = 0; i < term->count; i++)
        traits |= term->args[i]->traits;
    if ((traits & TRAIT_ADDRESS) && term->kind != TERM_SUM && term->kind != TERM_CHOICE)
        traits = (traits & ~TRAIT_ADDRESS) | (term->symbol ? 0 : TRAIT_OPAQUE);
    if (term->kind == TERM_REAL_OP)
        traits |= TRAIT_REAL;
    return traits | (term->symbol ? term->symbol->traits : 0);
}

static uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ (hash >> 29);
}

// With its arguments and factors right behind it.
static Term *copy_of(Arena *arena, const Term *form) {
    size_t size = sizeof(Term *) + (form->factors ? sizeof(int64_t) : 0);
    Term *term = arena_alloc(arena, sizeof(Term) + size * (size_t)form->count);
    *term = *form;
    term->factors = form->factors ? (int64_t *)(term + 1) : NULL;
    term->args = (Term **)((int64_t *)(term + 1) + (form->factors ? form->count : 0));
    for (int i = 0; i < form->count; i++) {
        term->args[i] = form->args[i];
        if (form->factors)
            term->factors[i] = form->factors[i];
    }
    return term;
}

// A look-up in one table of all terms would miss the processor's caches, while a term's youngest
// argument is at hand and mostly has few users. So the first few are chained to it. The rest go
// into tables by its age, of which few are in use at a time.
Term *term_intern(Terms *terms, Term form) {
    enum { LONGEST_CHAIN = 3 };
    Term *youngest = NULL;
    uint64_t hash = mix(mix(form.kind, (uint64_t)form.value), (uintptr_t)form.symbol);
    for (int i = 0; i < form.count; i++) {
        hash = mix(hash, form.args[i]->id +
                             (form.factors ? (uint64_t)form.factors[i] * 0x100000001b3U : 0));
        youngest = !youngest || form.args[i]->id > youngest->id ? form.args[i] : youngest;
    }
    form.hash = (unsigned)hash;
    int length = 0;
    for (Term *user = youngest ? youngest->first_user : NULL; user;
         user = user->next_user, length++)
        if (user->hash == form.hash && same_form(user, &form))
            return user;
    Term **chain = youngest && length < LONGEST_CHAIN ? &youngest->first_user : NULL;
    Table *table = chain ? NULL
                         : table_for(terms, MAX(youngest ? youngest->id : 0,
                                                form.symbol ? form.symbol->first_id : 0));
    Slot *slot = chain ? NULL : slot_for(table, &form);
    if (!chain && slot->term)
        return slot->term;

    bound(&form);
    if (form.kind != TERM_CONSTANT && form.low == form.high && ABS(form.low) < TERM_UNBOUNDED)
        return term_constant(terms, form.low);
    Term *term = copy_of(terms->arena, &form);
    term->id = terms->next_id++;
    term->traits = gather_traits(term);
    term->depth = 1;
    for (int i = 0; i < form.count; i++)
        term->depth = MAX(term->depth, form.args[i]->depth + 1);
    if (chain) {
        term->next_user = *chain;
        *chain = term;
        return term;
    }
    *slot = (Slot){term->hash, term};
    table->used_slots++;
    return term;
}

Symbol *symbol_new(Terms *terms, unsigned traits, int64_t low, int64_t high, const char *name) {
    Symbol *symbol = ARENA_NEW(terms->arena, Symbol);
    *symbol = (Symbol){traits, low, high, name, NULL, terms->next_id};
    return symbol;
}

Term *term_apply(Terms *terms, const Symbol *symbol, Term *const *args, int count) {
    return term_intern(
        terms,
        (Term){.kind = TERM_SYMBOL, .symbol = symbol, .args = (Term **)args, .count = count});
}

Term *term_variable(Terms *terms, unsigned traits, int64_t low, int64_t high, const char *name) {
    return term_apply(terms, symbol_new(terms, traits, low, high, name), NULL, 0);
}

Term *term_constant(Terms *terms, int64_t value) {
    if (value == 0 || value == 1)
        return value ? terms->one : terms->zero;
    return term_intern(terms, (Term){.kind = TERM_CONSTANT, .value = value});
}

Term *term_real(Terms *terms, double value) {
    return term_intern(terms, (Term){.kind = TERM_REAL, .real = value});
}

int64_t term_factor_of(Term *term, const Term *part) {
    for (int i = 0; i < term_part_count(term); i++)
        if (term_part(term, i) == part)
            return term_factor(term, i);
    return 0;
}

int64_t term_common_factor(const Term *term) {
    int64_t common = 0;
    for (int i = 0; i < term_part_count(term); i++)
        common = integer_gcd(common, term_factor(term, i));
    return common;
}
