#include "lint/analysis/host/wild_pointers.h"

#include "lint/analysis/memory/contents.h"
#include "lint/ir/visit.h"

// Code that was skipped, or did not parse, may have set the pointer.
static bool is_fully_followed(const HostWalk *walk, const Event *event) {
    for (const CallSite *site = event->calls; site; site = site->outer)
        if (site->callee->is_damaged)
            return false;
    return !event->follows_skipped_code && !walk->root->is_damaged;
}

typedef struct {
    const IrVariable *variable;
    int mentions, direct_uses;
} Mentions;

static bool count_mention(const IrExpr *expr, void *data) {
    Mentions *count = data;
    count->mentions += expr->variable == count->variable;
    count->direct_uses += (expr->kind == EXPR_LOAD || expr->kind == EXPR_STORE) &&
                          expr->operands[0]->variable == count->variable;
    return true;
}

// No other code can set a variable of the entry point whose address is never taken.
static bool is_private(const IrFunction *root, const IrVariable *variable) {
    Mentions count = {variable, 0, 0};
    visit_expressions(root->body, count_mention, &count);
    return !root->is_damaged && count.mentions > 0 && count.mentions == count.direct_uses;
}

const IrVariable *unset_variable(Analysis *analysis, const HostWalk *walk, const Event *event,
                                 const Object *object) {
    if (!object || object->space != SPACE_UNKNOWN || object->base->count != 2 ||
        object->base->traits != (TRAIT_ADDRESS | TRAIT_OPAQUE))
        return NULL;
    const Object *local = g_hash_table_lookup(analysis->unset_locals, object->base->args[0]);
    if (!local || !object_is_local(local) || !local->variable->name ||
        local->variable->type->is_const)
        return NULL;
    return is_fully_followed(walk, event) || is_private(walk->root, local->variable)
               ? local->variable
               : NULL;
}

bool is_null_side(const HostWalk *walk, const Event *event, bool is_destination) {
    const Transfer *transfer = event->transfer;
    const Term *address = is_destination ? transfer->to_address : transfer->from_address;
    const Term *bytes = transfer->bytes;
    return address && term_is_false(address) && !transfer->may_use_array && bytes->high > 0 &&
           !(bytes->traits & ~TRAITS_FREE) && is_fully_followed(walk, event);
}

static const Event *event_of(const KernelRun *run) {
    for (guint i = 0; run->host && i < run->host->events->len; i++)
        if (((const Event *)run->host->events->pdata[i])->launch == run->launch)
            return run->host->events->pdata[i];
    return NULL;
}

// The pointer is null for certain, or by one of a caller's options.
static bool is_null_by_option(const Access *access) {
    const Term *when = access->chosen;
    return term_is_true(when) || (when->traits == TRAIT_PARAMETER &&
                                  (when->kind == TERM_ZERO || when->kind == TERM_NONZERO));
}

bool find_null_access(Analysis *analysis, const KernelRun *run, const Access *access,
                      Witness *witness) {
    Terms *terms = analysis->terms;
    // A temporary of a type that did not parse has no address, and no name.
    if (!access->name || !is_null_by_option(access))
        return false;
    // With an option, any other unknown in the guard may be tied to it.
    Term *guard = term_replace(terms, access->guard, access->chosen, terms->one);
    const Event *event = event_of(run);
    if (!event || !is_fully_followed(run->host, event) ||
        !depends_on_sizes_alone(run->launch, guard) ||
        (!term_is_true(access->chosen) && (guard->traits & TRAITS_UNCERTAIN)))
        return false;
    return find_witness(analysis, run, access, terms->one, witness) &&
           event_can_happen(analysis, event) && event_admits(analysis, event, access->chosen);
}
