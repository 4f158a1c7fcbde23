#include "lint/analysis/eval/unset_locals.h"
#include "lint/analysis/eval/synchronisation.h"

// The arguments of what a loop carries with no closed form.
enum { CARRIED_COUNTER, CARRIED_FIRST, CARRIED_NEXT, CARRIED_COUNT };

static bool always_keeps(Terms *terms, Term *next, Term *garbage) {
    if (next->kind == TERM_CHOICE)
        return always_keeps(terms, next->args[1], garbage) &&
               always_keeps(terms, next->args[2], garbage);
    return term_contains(terms, next, garbage);
}

// When the value is what the variable held at its declaration: in the first iteration of each loop.
static Term *is_garbage(Terms *terms, Term *value, Term *garbage, bool is_load) {
    if (value == garbage)
        return terms->one;
    for (int i = 0; value->kind == TERM_SUM && i < value->count; i++)
        if (value->args[i]->traits & TRAIT_GUESS)
            return is_garbage(terms, value->args[i], garbage, is_load);
    if (value->kind != TERM_SYMBOL)
        return terms->zero;
    // A load is of a background at an offset. A background may have a known cell folded into it.
    if (value->count == 2)
        return term_and(terms, is_garbage(terms, value->args[0], garbage, false),
                        is_load ? terms->one : is_garbage(terms, value->args[1], garbage, true));
    if (value->count != CARRIED_COUNT || !(value->args[CARRIED_COUNTER]->traits & TRAIT_COUNTER) ||
        !always_keeps(terms, value->args[CARRIED_NEXT], garbage))
        return terms->zero;
    return term_and(terms, term_eq(terms, value->args[CARRIED_COUNTER], terms->zero),
                    is_garbage(terms, value->args[CARRIED_FIRST], garbage, is_load));
}

static void record_garbage(Walk *walk, Object *object, Term *offset, int64_t size, Term *when,
                           Garbage use, Span span) {
    Access read = {.kind = ACCESS_READ,
                   .object = object,
                   .offset = offset,
                   .size = size,
                   .guard = term_and(walk->terms, walk->state.path, when),
                   .presumed = walk->presumed,
                   .chosen = walk->terms->one,
                   .garbage = use,
                   .order = walk->order,
                   .name = object->name,
                   .span = span,
                   .calls = walk->frame->calls};
    for (Scope scope = 0; scope < SCOPE_COUNT; scope++)
        read.phase[scope] = phase_of(walk, scope);
    if (!term_is_false(read.guard))
        g_ptr_array_add(walk->run->accesses, arena_copy(walk->run->arena, &read, sizeof read));
}

// A mode that is none of those tested for, or data that never passes a test, may well be ruled
// out by the caller. An order among sizes and indices is not, so long as no size is zero.
static Term *as_open_test(Terms *terms, Term *test) {
    if (!(test->traits & TRAITS_UNCERTAIN))
        return test;
    if (test->kind != TERM_AT_MOST_ZERO || (test->traits & TRAITS_UNCERTAIN & ~TRAITS_FREE))
        return terms->zero;
    g_autoptr(GPtrArray) sizes = term_symbols(terms, test, TRAITS_FREE);
    for (guint i = 0; i < sizes->len; i++)
        test = term_and(terms, test, term_lt(terms, terms->one, sizes->pdata[i]));
    return test;
}

static Term *when_chosen(Terms *terms, Term *value, const Term *wanted) {
    if (value == wanted || !term_contains(terms, value, wanted))
        return term_constant(terms, value == wanted);
    if (value->kind == TERM_CHOICE)
        return term_or(terms,
                       term_and(terms, as_open_test(terms, value->args[0]),
                                when_chosen(terms, value->args[1], wanted)),
                       term_and(terms, as_open_test(terms, term_not(terms, value->args[0])),
                                when_chosen(terms, value->args[2], wanted)));
    Term *any = terms->zero;
    for (int i = 0; i < value->count && (value->kind == TERM_SUM || value->kind == TERM_WRAP); i++)
        any = term_or(terms, any, when_chosen(terms, value->args[i], wanted));
    return any;
}

void note_unset_index(Walk *walk, Term *offset, const IrExpr *access) {
    enum { DEEPEST_INDEX = 16 };
    if (!(offset->traits & TRAIT_GUESS) || offset->depth > DEEPEST_INDEX ||
        (walk->state.path->traits & TRAITS_UNCERTAIN & ~TRAITS_FREE))
        return;
    g_autoptr(GPtrArray) guesses = term_symbols(walk->terms, offset, TRAIT_GUESS);
    for (guint i = 0; i < guesses->len; i++) {
        const Term *load = guesses->pdata[i];
        Object *local = load->count == 2
                            ? g_hash_table_lookup(walk->analysis->unset_locals, load->args[0])
                            : NULL;
        if (local && local->space == SPACE_THREAD && local->name &&
            !local->variable->type->is_const)
            record_garbage(walk, local, walk->terms->zero, local->variable->type->size,
                           when_chosen(walk->terms, offset, load), GARBAGE_IN_ADDRESS,
                           access->span);
    }
}

void note_unset_update(Walk *walk, Term *address, Term *old, const IrExpr *update) {
    // Flags may be set bit by bit.
    if (!walk->run || !walk_is_recording(walk) || !op_is_basic_arithmetic(update->op) ||
        !(old->traits & TRAIT_GUESS))
        return;
    Pointer pointer = pointer_resolve(walk, address, NULL);
    Object *object = pointer.object;
    if (!object || !object_is_local(object) || object->space != SPACE_THREAD || !object->name)
        return;
    record_garbage(walk, object, pointer.offset, update->type->size,
                   is_garbage(walk->terms, old, object->initial->background, true), GARBAGE_UPDATED,
                   update->span);
}
