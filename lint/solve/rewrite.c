#include "lint/solve/rewrite.h"

enum { MOST_COMPARISON_STEPS = 2000 };

Substitution *substitution_new(Terms *terms) {
    Substitution *substitution = g_new0(Substitution, 1);
    substitution->terms = terms;
    substitution->oldest = G_MAXUINT;
    substitution->slots = substitution->first_slots;
    substitution->slot_count = G_N_ELEMENTS(substitution->first_slots);
    return substitution;
}

void substitution_free(Substitution *substitution) {
    if (substitution->slots != substitution->first_slots)
        g_free(substitution->slots);
    g_free(substitution);
}

static struct Substituted *slot_for(const Substitution *substitution, const Term *from) {
    // Terms that were made together are met together, so each four share a cache line.
    for (unsigned at = (from->id / 4 * 0x9e3779b1U >> 8) * 4 + from->id % 4;; at++) {
        struct Substituted *slot = &substitution->slots[at & (substitution->slot_count - 1)];
        if (!slot->from || slot->from == from)
            return slot;
    }
}

static void remember(Substitution *substitution, Term *from, Term *to) {
    struct Substituted *slot = slot_for(substitution, from);
    substitution->used += !slot->from;
    *slot = (struct Substituted){from, to};
    unsigned old_count = substitution->slot_count;
    if (substitution->used <= old_count / 2)
        return;
    struct Substituted *old = substitution->slots;
    substitution->slot_count *= 4;
    substitution->slots = g_new0(struct Substituted, substitution->slot_count);
    for (unsigned i = 0; i < old_count; i++)
        if (old[i].from)
            *slot_for(substitution, old[i].from) = old[i];
    if (old != substitution->first_slots)
        g_free(old);
}

// An address inside a comparison shows only as opaque.
static unsigned visible_traits(unsigned traits) {
    return traits & TRAIT_ADDRESS ? traits | TRAIT_OPAQUE : traits;
}

void substitution_bind(Substitution *substitution, Term *from, Term *to) {
    if (term_is_constant(from))
        return;
    substitution->traits |= visible_traits(from->symbol ? from->symbol->traits : from->traits);
    substitution->oldest = MIN(substitution->oldest, from->id);
    remember(substitution, from, to);
}

void substitution_forget(Substitution *substitution, const GPtrArray *terms) {
    for (guint i = 0; i < terms->len; i++)
        slot_for(substitution, terms->pdata[i])->to = NULL;
}

static Term *rebuild_product(Terms *terms, Term **args, int count) {
    Term *result = args[0];
    for (int i = 1; i < count; i++)
        result = term_mul(terms, result, args[i]);
    return result;
}

static Term *rebuild(Terms *terms, const Term *form, Term **args) {
    Term *a = args[0], *b = form->count > 1 ? args[1] : NULL;
    switch (form->kind) {
    case TERM_SYMBOL:
        return term_apply(terms, form->symbol, args, form->count);
    case TERM_REAL_OP:
        return term_real_op(terms, (RealOp)form->value, a, b);
    case TERM_DIV:
        return term_div(terms, a, b);
    case TERM_MOD:
        return term_mod(terms, a, b);
    case TERM_WRAP:
        return term_wrap(terms, a, (int)ABS(form->value), form->value < 0);
    case TERM_MIN:
        return term_min(terms, a, b);
    case TERM_MAX:
        return term_max(terms, a, b);
    case TERM_BIT_AND:
        return term_bit_and(terms, a, b);
    case TERM_BIT_XOR:
        return term_bit_xor(terms, a, b);
    case TERM_BIT_LENGTH:
        return term_bit_length(terms, a);
    case TERM_POWER_OF_TWO:
        return term_power_of_two(terms, a);
    case TERM_CHOICE:
        return term_choice(terms, a, b, args[form->count - 1]);
    case TERM_AT_MOST_ZERO:
        return term_le(terms, a, terms->zero);
    case TERM_ZERO:
        return term_eq(terms, a, terms->zero);
    case TERM_NONZERO:
        return term_ne(terms, a, terms->zero);
    case TERM_SUM:
        return term_sum(terms, form->value, args, form->factors, form->count);
    case TERM_PRODUCT:
        return rebuild_product(terms, args, form->count);
    default:
        return term_join(terms, form->kind, args, form->count);
    }
}

Term *substitute(Substitution *substitution, Term *term) {
    if (!(term->traits & substitution->traits) || term->id < substitution->oldest)
        return term;
    Term *result = slot_for(substitution, term)->to;
    if (result || term->count <= 0)
        return result ? result : term;
    substitution->terms->rewrites++;
    Term **args = g_newa(Term *, term->count);
    bool changed = false;
    for (int i = 0; i < term->count; i++) {
        args[i] = substitute(substitution, term->args[i]);
        changed |= args[i] != term->args[i];
    }
    result = changed ? rebuild(substitution->terms, term, args) : term;
    remember(substitution, term, result);
    return result;
}

struct Replacement {
    Term *term, *from, *to, *result; // with no `to`, the result is that of term_surely_equal
};

// The race search asks the same for each pair that an access is in.
static struct Replacement *kept_for(Terms *terms, unsigned hash) {
    enum { KEPT = 4096 };
    if (!terms->replacements)
        terms->replacements = ARENA_ARRAY(terms->arena, struct Replacement, KEPT);
    return &terms->replacements[hash % KEPT];
}

Term *term_replace(Terms *terms, Term *term, Term *from, Term *to) {
    if (!(term->traits & visible_traits(from->traits)))
        return term;
    struct Replacement *kept = kept_for(terms, term->id * 31u + from->id * 7u + to->id);
    if (kept->term == term && kept->from == from && kept->to == to)
        return kept->result;
    g_autoptr(Substitution) substitution = substitution_new(terms);
    substitution_bind(substitution, from, to);
    *kept = (struct Replacement){term, from, to, substitute(substitution, term)};
    return kept->result;
}

static void collect(Terms *terms, Term *term, unsigned traits, bool symbols_only, GPtrArray *out) {
    if (!(term->traits & visible_traits(traits)) || !term_meet(terms, term))
        return;
    bool matches = term->symbol && (term->symbol->traits & traits);
    if (matches || !symbols_only)
        g_ptr_array_add(out, term);
    for (int i = 0; i < term->count && !(symbols_only && matches); i++)
        collect(terms, term->args[i], traits, symbols_only, out);
}

static GPtrArray *collect_all(Terms *terms, Term *term, unsigned traits, bool symbols_only) {
    GPtrArray *found = g_ptr_array_new();
    term_start_traversal(terms);
    collect(terms, term, traits, symbols_only, found);
    return found;
}

GPtrArray *term_pieces(Terms *terms, Term *term, unsigned traits) {
    return collect_all(terms, term, traits, false);
}

GPtrArray *term_symbols(Terms *terms, Term *term, unsigned traits) {
    return collect_all(terms, term, traits, true);
}

static void add_after_pieces(Terms *terms, Term *term, unsigned traits, GPtrArray *out) {
    if (!(term->traits & visible_traits(traits)) || !term_meet(terms, term))
        return;
    for (int i = 0; i < term->count; i++)
        add_after_pieces(terms, term->args[i], traits, out);
    g_ptr_array_add(out, term);
}

GPtrArray *terms_innermost_first(Terms *terms, const GPtrArray *roots, unsigned traits) {
    GPtrArray *pieces = g_ptr_array_new();
    term_start_traversal(terms);
    for (guint i = 0; i < roots->len; i++)
        add_after_pieces(terms, roots->pdata[i], traits, pieces);
    return pieces;
}

GPtrArray *terms_containing(Terms *terms, const GPtrArray *pieces, const Term *piece) {
    GPtrArray *found = g_ptr_array_new();
    term_start_traversal(terms);
    for (guint i = 0; i < pieces->len; i++) {
        Term *term = pieces->pdata[i];
        bool contains = term == piece;
        for (int j = 0; j < term->count && !contains && term->id > piece->id; j++)
            contains = term->args[j]->visit == terms->visit;
        if (contains && term_meet(terms, term))
            g_ptr_array_add(found, term);
    }
    return found;
}

// A term is younger than its pieces.
static bool reaches(Terms *terms, Term *term, const Term *piece) {
    if (term->id < piece->id || !(term->traits & visible_traits(piece->traits)) ||
        !term_meet(terms, term))
        return false;
    for (int i = 0; term != piece && i < term->count; i++)
        if (reaches(terms, term->args[i], piece))
            return true;
    return term == piece;
}

bool term_contains(Terms *terms, Term *term, const Term *piece) {
    term_start_traversal(terms);
    return reaches(terms, term, piece);
}

Term *term_conjuncts_without(Terms *terms, Term *condition, unsigned traits) {
    if (!(condition->traits & traits))
        return condition;
    Term **kept = g_newa(Term *, term_conjunct_count(condition));
    int count = 0;
    for (int i = 0; i < term_conjunct_count(condition); i++)
        if (!(term_conjunct(condition, i)->traits & traits))
            kept[count++] = term_conjunct(condition, i);
    return term_join(terms, TERM_AND, kept, count);
}

Term *term_parts_without(Terms *terms, Term *sum, unsigned traits) {
    if (!(sum->traits & traits))
        return sum;
    Term *kept = term_constant(terms, term_offset(sum));
    for (int i = 0; i < term_part_count(sum); i++)
        if (!(term_part(sum, i)->traits & traits))
            kept = term_add_scaled(terms, kept, term_part(sum, i), term_factor(sum, i));
    return kept;
}

// A sum as pairs of an uncertain piece and the certain term that multiplies it.
typedef struct {
    Term *piece, *multiplier;
} Weighted;

static bool is_uncertain(const Term *term) {
    return (term->traits & TRAITS_UNCERTAIN) || term->kind == TERM_REAL;
}

typedef struct {
    Weighted *items;
    int count;
} WeightedSum;

static void add_weighted(Terms *terms, WeightedSum *list, Term *part, int64_t factor) {
    Weighted next = {terms->one, term_constant(terms, factor)};
    int count = part->kind == TERM_PRODUCT ? part->count : 1;
    for (int i = 0; i < count; i++) {
        Term *arg = part->kind == TERM_PRODUCT ? part->args[i] : part;
        Term **side = is_uncertain(arg) ? &next.piece : &next.multiplier;
        *side = term_mul(terms, *side, arg);
    }
    for (int i = 0; i < list->count; i++) {
        Weighted *known = &list->items[i];
        if (known->piece == next.piece) {
            known->multiplier = term_add(terms, known->multiplier, next.multiplier);
            return;
        }
    }
    list->items[list->count++] = next;
}

static bool same_operation(const Term *a, const Term *b) {
    return a->kind == b->kind && a->count == b->count && a->symbol == b->symbol &&
           a->value == b->value && a->count > 0;
}

typedef struct {
    Terms *terms;
    int steps_left;
} Comparison;

static Term *surely_equal(Comparison *comparison, Term *a, Term *b);

static Term *arguments_equal(Comparison *comparison, const Term *a, const Term *b) {
    Terms *terms = comparison->terms;
    Term *all = terms->one;
    for (int i = 0; i < a->count && !term_is_false(all); i++) {
        // Arguments that commute are ordered by age, which renaming can change.
        int other = i;
        for (int j = 0; j < b->count && a->kind != TERM_SYMBOL && a->kind != TERM_CHOICE; j++)
            if (b->args[j] == a->args[i] && a->kind != TERM_REAL_OP && a->kind != TERM_DIV &&
                a->kind != TERM_MOD)
                other = j;
        all = term_and(terms, all, surely_equal(comparison, a->args[i], b->args[other]));
        if (a->count == 2 && other != i)
            return surely_equal(comparison, a->args[1 - i], b->args[i]);
    }
    return all;
}

// Either the piece counts for nothing, or a like piece cancels it.
static Term *cancel(Comparison *comparison, WeightedSum *list, int index) {
    Terms *terms = comparison->terms;
    const Weighted *own = &list->items[index];
    Term *vanishes = term_eq(terms, own->multiplier, terms->zero);
    for (int i = index + 1; i < list->count && own->piece != terms->one; i++) {
        Weighted other = list->items[i];
        if (!same_operation(own->piece, other.piece))
            continue;
        Term *opposite =
            term_eq(terms, term_add(terms, own->multiplier, other.multiplier), terms->zero);
        Term *alike = term_is_false(opposite)
                          ? opposite
                          : arguments_equal(comparison, own->piece, other.piece);
        if (term_is_false(alike))
            continue;
        memmove(&list->items[i], &list->items[i + 1], sizeof other * (size_t)(--list->count - i));
        return term_and(terms, opposite, term_or(terms, vanishes, alike));
    }
    return vanishes;
}

static Term *surely_equal(Comparison *comparison, Term *a, Term *b) {
    Terms *terms = comparison->terms;
    if (a == b || (!is_uncertain(a) && !is_uncertain(b)))
        return term_eq(terms, a, b);
    if (comparison->steps_left-- <= 0)
        return terms->zero;
    Term *difference = term_sub(terms, a, b);
    WeightedSum list = {g_newa(Weighted, term_part_count(difference) + 1), 0};
    add_weighted(terms, &list, terms->one, term_offset(difference));
    for (int i = 0; i < term_part_count(difference); i++)
        add_weighted(terms, &list, term_part(difference, i), term_factor(difference, i));
    Term *all = terms->one;
    for (int i = 0; i < list.count && !term_is_false(all); i++)
        all = term_and(terms, all, cancel(comparison, &list, i));
    return all;
}

Term *term_surely_equal(Terms *terms, Term *a, Term *b) {
    struct Replacement *kept = kept_for(terms, a->id * 31u + b->id * 7u);
    if (kept->term != a || kept->from != b || kept->to)
        *kept = (struct Replacement){
            a, b, NULL, surely_equal(&(Comparison){terms, MOST_COMPARISON_STEPS}, a, b)};
    return kept->result;
}

bool term_shares_symbol(Terms *terms, Term *term, Term *other, unsigned traits) {
    g_autoptr(GPtrArray) symbols = term_symbols(terms, other, traits);
    for (guint i = 0; i < symbols->len; i++)
        if (term_contains(terms, term, symbols->pdata[i]))
            return true;
    return false;
}
