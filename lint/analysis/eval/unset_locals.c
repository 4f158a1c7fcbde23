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

// When the value is what the variable held at its declaration: in the first pass of each loop.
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

void note_unset_update(Walk *walk, Term *address, Term *old, const IrExpr *update) {
    // Flags may be set bit by bit.
    if (!walk->run || !walk_is_recording(walk) || update->op > OP_DIV ||
        !(old->traits & TRAIT_GUESS))
        return;
    Pointer pointer = pointer_resolve(walk, address, NULL);
    Object *object = pointer.object;
    if (!object || !object_is_local(object) || object->space != SPACE_THREAD || !object->name)
        return;
    Term *guard = term_and(walk->terms, walk->state.path,
                           is_garbage(walk->terms, old, object->initial->background, true));
    Access read = {.kind = ACCESS_READ,
                   .object = object,
                   .offset = pointer.offset,
                   .size = update->type->size,
                   .guard = guard,
                   .presumed = walk->presumed,
                   .chosen = walk->terms->one,
                   .finds_garbage = true,
                   .order = walk->order,
                   .name = object->name,
                   .span = update->span,
                   .calls = walk->frame->calls};
    for (Scope scope = 0; scope < SCOPE_COUNT; scope++)
        read.phase[scope] = phase_of(walk, scope);
    if (!term_is_false(guard))
        g_ptr_array_add(walk->run->accesses, arena_copy(walk->run->arena, &read, sizeof read));
}
