#include "rules/support/unset_uses.h"

#include "lint/analysis/kernel/footprint.h"
#include "lint/analysis/kernel/host_conditions.h"
#include "lint/analysis/memory/unset_use.h"
#include "lint/ir/visit.h"

static const char *const harms[] = {
    [SINK_ADDRESS] = "is used in an address",
    [SINK_STORE] = "is stored to memory",
    [SINK_CONDITION] = "decides whether a store happens",
    [SINK_LAUNCH] = "sets the size of this launch",
    [SINK_BYTES] = "is used as a number of bytes",
};

// Whether a test on the way may be tied to what leaves the value unset. What differs among threads
// is not tied to a flag that they share.
static bool may_be_tied(RuleContext *context, const Unset *source, Term *test) {
    const KernelRun *run = context->run;
    unsigned unknowns = test->traits & TRAITS_UNCERTAIN;
    if (!unknowns || term_has_conjunct(source->when, test))
        return false;
    if (term_shares_symbol(context->terms, test, source->when, TRAITS_UNCERTAIN & ~TRAITS_FREE))
        return true;
    if (test->traits & TRAITS_VARYING)
        return (source->when->traits & TRAITS_VARYING) &&
               (source->choice
                    ? unknowns & ~(TRAITS_FREE | TRAIT_OPAQUE) || test->kind != TERM_AT_MOST_ZERO
                    : is_bounded_by_unknown(context->terms, test, source->when)) &&
               (!source->choice || (source->choice->traits & TRAITS_VARYING));
    if (run && run->host && term_has_conjunct(run->launch->path, test))
        return source->choice && !(source->choice->traits & TRAITS_VARYING) &&
               test->kind != TERM_AT_MOST_ZERO;
    return test->kind != TERM_AT_MOST_ZERO || (unknowns & ~(TRAITS_FREE | TRAIT_OPAQUE));
}

static bool tests_for_equality(Terms *terms, Term *term, const Term *value) {
    g_autoptr(GPtrArray) pieces = term_pieces(terms, term, value->traits);
    for (guint i = 0; i < pieces->len; i++) {
        Term *piece = pieces->pdata[i];
        if ((piece->kind == TERM_ZERO || piece->kind == TERM_NONZERO) &&
            term_offset(piece->args[0]) && term_factor_of(piece->args[0], value))
            return true;
    }
    return false;
}

// Sets `*data` to NULL on finding `parameter == 1`.
static bool find_case(const IrExpr *expr, void *data) {
    const IrVariable **parameter = data;
    bool is_equality = expr->kind == EXPR_BINARY && (expr->op == OP_EQ || expr->op == OP_NE);
    const IrExpr *left = is_equality ? without_casts(expr->operands[0]) : NULL;
    if (left && left->kind == EXPR_LOAD && left->operands[0]->variable == *parameter &&
        without_casts(expr->operands[1])->kind == EXPR_INT)
        *parameter = NULL;
    return *parameter;
}

// if (direction == 0) ... if (direction == 1) ... // the scenario took it for a size, and picked 8
static bool has_picked_a_mode(Terms *terms, const KernelRun *run) {
    const Launch *launch = run->launch;
    for (int i = 0; launch->arguments && i < launch->kernel->parameter_count; i++) {
        Term *value = launch->arguments[i];
        if (value->kind != TERM_SYMBOL || substitute(run->sizes, value) == value)
            continue;
        const IrVariable *untested = launch->kernel->parameters[i];
        visit_expressions(launch->kernel->body, find_case, &untested);
        if (!untested || tests_for_equality(terms, launch->grid[0], value) ||
            tests_for_equality(terms, run->assumed, value))
            return true;
    }
    return false;
}

static bool is_certain(RuleContext *context, const UnsetUse *use) {
    Term *path = use->access.guard;
    const KernelRun *run = context->run;
    const Object *variable = use->source.variable;
    // The scenario may have chosen the branch in which unseen code fails to set the host's
    // variable.
    bool is_chosen =
        run && variable && variable->space == SPACE_HOST &&
        (run->has_unseen_sizes || (run->assumed->traits & (TRAIT_OPAQUE | TRAIT_GUESS)));
    // An instance that nothing launches may have template arguments that do not go together.
    bool is_by_arguments = run && !run->host && run->launch->kernel->is_instance && variable &&
                           use->sink != SINK_UPDATE && term_is_true(use->source.when);
    if (is_chosen || is_by_arguments || (run && variable && has_picked_a_mode(context->terms, run)))
        return !presume(context->analysis, PRESUMED_SOME_PATH_SETS, use->source.span);
    if (is_obscure(context->terms, path))
        return false;
    for (int i = 0; i < term_conjunct_count(path); i++)
        if (!term_is_true(use->source.when) && use->sink != SINK_UPDATE &&
            may_be_tied(context, &use->source, term_conjunct(path, i)))
            return false;
    return true;
}

// "with n = 2, block (0, 0, 0) thread (64, 0, 0) gets here"
static const char *witness_of(RuleContext *context, const KernelRun *run, const UnsetUse *use,
                              const Model *model) {
    g_autoptr(GPtrArray) inputs = term_symbols(context->terms, use->source.when, TRAITS_FREE);
    const char *values = "";
    for (guint i = 0; i < inputs->len; i++) {
        const char *name = value_name(context->analysis, inputs->pdata[i]);
        if (name)
            values = text(context, "%s%s %s = %" PRId64, values, *values ? "," : "with", name,
                          model_value(model, inputs->pdata[i]));
    }
    if (!run)
        return *values ? text(context, "%s, nothing sets it", values) : NULL;
    return text(context, "%s%s%s gets here before it is set", values, *values ? ", " : "",
                thread_text(context, thread_in(run, model, NULL)));
}

static Finding *report_use(RuleContext *context, const UnsetUse *use) {
    const Unset *source = &use->source;
    Span span = use->access.span;
    Finding *finding;
    if (source->kind == UNSET_VARIABLE) {
        const char *part = ir_is_aggregate(source->variable->variable->type) ? "a part of " : "";
        finding = use->sink == SINK_UPDATE
                      ? report(context, span, source->variable,
                               "`%s` is updated before it is initialised", source->name)
                      : report(context, span, source->variable,
                               "%s`%s` %s on a path where it is not initialised", part,
                               source->name, harms[use->sink]);
        finding->help = "a local variable starts as garbage: initialise it where it is declared";
        note(context, finding, source->span, "`%s` is declared here", source->name);
        group_by_memory(context, finding);
        return finding;
    }
    if (source->variable) {
        bool is_member = source->kind == UNSET_MEMBER;
        finding =
            report(context, span, source->variable,
                   is_member ? "the member `%s` %s, but nothing sets it"
                             : "a member of a new `%s` %s on a path where it is not initialised",
                   source->name, harms[use->sink]);
        finding->help = "a member starts as garbage: initialise it where it is declared, or in "
                        "each constructor";
        note(context, finding, source->span, "it is %s here", is_member ? "declared" : "allocated");
        group_by_memory(context, finding);
        return finding;
    }
    bool is_shuffle = source->kind == UNSET_ABSENT_LANE;
    finding = report(context, span, NULL, "%s %s",
                     is_shuffle ? "a value from a lane that took no part in the shuffle"
                                : "a reduction's result from outside its first thread",
                     harms[use->sink]);
    finding->help = is_shuffle ? "let whole warps take part, with a neutral value in the extra "
                                 "lanes, or ignore what comes from those lanes"
                               : "only the first thread gets the result: pass it on through shared "
                                 "memory, or with a shuffle";
    note(context, finding, source->span, "it comes from `%s` here", source->name);
    finding->cause = text(context, "%d:%d", source->span.line, source->span.column);
    return finding;
}

static void report_each(RuleContext *context, const KernelRun *run, GHashTable *reported) {
    Terms *terms = context->terms;
    const GPtrArray *uses = run ? run->unset_uses : context->host->unset_uses;
    for (guint i = 0; i < uses->len; i++) {
        const UnsetUse *use = uses->pdata[i];
        const Access *access = &use->access;
        const void *origin = use->source.variable ? (const void *)use->source.variable
                                                  : GINT_TO_POINTER(use->source.span.line);
        if (g_hash_table_contains(reported, origin) || !is_certain(context, use))
            continue;
        Term *is_launched =
            run && run->host
                ? term_and(terms, within_grid(terms, run),
                           host_conditions_on(context->analysis, run, use->source.when))
                : terms->one;
        Model model;
        if (SOLVE(context->analysis->solver, &model, use->source.when, access->guard,
                  access->presumed, is_launched) != ANSWER_YES)
            continue;
        g_hash_table_add(reported, (void *)origin);
        const char *witness = witness_of(context, run, use, &model);
        Finding *finding = report_use(context, use);
        finding->label = witness;
        note_calls(context, finding, access->calls);
        if (run && run == context->run)
            note_launch(context, finding);
        else if (run)
            note(context, finding, run->launch->span, "`%s` is launched here",
                 run->launch->kernel->name);
    }
}

void report_unset_uses(RuleContext *context) {
    const KernelRun *run = context->run;
    g_autoptr(GHashTable) reported = g_hash_table_new(NULL, NULL);
    report_each(context, run, reported);
    // The sizes that were picked may all lie on the side of a test that sets the value.
    if (run && run->symbolic && run->symbolic->launch == run->launch)
        report_each(context, run->symbolic, reported);
}
