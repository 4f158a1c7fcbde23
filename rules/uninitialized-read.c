#include "lint/analysis/bounds.h"
#include "lint/analysis/timeline.h"
#include "rules/rule.h"

static void check_kernel(RuleContext *context) {
    const GPtrArray *reads = run_unset_reads(context->analysis, context->run);
    for (guint i = 0; i < reads->len; i++) {
        const Witness *witness = reads->pdata[i];
        const Access *access = witness->access;
        Finding *finding = report(context, access->span, access->object,
                                  "%s is read where no thread of the block has written it",
                                  access_name(context, access));
        finding->label = witness_text(context, witness);
        finding->help =
            "shared memory starts as garbage: write every element that is read, then synchronise";
        note_calls(context, finding, access->calls);
        note_launch(context, finding);
    }
}

// When the read surely comes before any write, and no unknown but a size decides whether it is
// made.
static Term *read_condition(Terms *terms, const Use *use, int64_t written) {
    const Access *read = use->unprepared_read;
    Term *condition = terms->one;
    for (int i = 0; i < term_conjunct_count(read->guard); i++) {
        const Term *part = term_conjunct(read->guard, i);
        if ((part->traits & TRAITS_UNCERTAIN) && !(part->traits & TRAITS_VARYING) &&
            (part->kind != TERM_AT_MOST_ZERO || (part->traits & (TRAIT_REAL | TRAIT_DATA))))
            return terms->zero;
    }
    g_autoptr(GPtrArray) counters =
        term_symbols(terms, term_add(terms, read->guard, read->offset), TRAIT_COUNTER);
    for (guint i = 0; use->write && i < counters->len; i++)
        condition = term_and(terms, condition, term_eq(terms, counters->pdata[i], terms->zero));
    if (written == 0)
        return condition;
    Term *size = use->object->size;
    if ((read->offset->traits & TRAITS_UNCERTAIN) ||
        is_bounded_by_unknown(terms, read->guard, read->offset) || use->run->picked ||
        use->run->is_grid_assumed || use->run->is_block_assumed || !size || !term_is_constant(size))
        return terms->zero;
    return term_and(terms, condition,
                    term_and(terms, term_le(terms, term_constant(terms, written), read->offset),
                             term_lt(terms, read->offset, size)));
}

// `written` maps each object to the term for how many of its leading bytes may have been written.
static void mark_written(RuleContext *context, GHashTable *written, Object *object, Term *end) {
    const Term *known = g_hash_table_lookup(written, object);
    int64_t bytes = end && term_is_constant(end) ? end->value : INT64_MAX;
    g_hash_table_insert(written, object,
                        term_constant(context->terms, known ? MAX(known->value, bytes) : bytes));
}

static void check_launch(RuleContext *context, GHashTable *written, const Event *event) {
    const Launch *launch = event->launch;
    bool writes_anywhere = !launch->is_fully_known;
    for (guint i = 0; i < launch->uses->len; i++) {
        const Use *use = launch->uses->pdata[i];
        const Term *known = g_hash_table_lookup(written, use->object);
        const Access *read = use->unprepared_read;
        Witness witness;
        if (read && use->object->starts_unset && launch->is_fully_known && !event->is_captured &&
            (!known || known->value < INT64_MAX) &&
            find_witness(context->analysis, use->run, read,
                         read_condition(context->terms, use, known ? known->value : 0), &witness) &&
            event_admits(context->analysis, event, read->chosen)) {
            Finding *finding =
                report(context, read->span, use->object,
                       "`%s` reads %s%s, which nothing has written", launch->kernel->name,
                       known ? "a part of " : "", name_of(context, read->name, use->object));
            if (!(read->offset->traits & TRAITS_UNCERTAIN))
                finding->label =
                    text(context, "%s %s byte %" PRId64, thread_text(context, witness.thread),
                         access_verb(read), witness.byte);
            finding->help = "device memory starts as garbage: fill it first, with cudaMemset, a "
                            "copy or a kernel";
            note_allocation(context, finding, use->object);
            note(context, finding, launch->span, "`%s` is launched here", launch->kernel->name);
            mark_written(context, written, use->object, NULL);
        }
        if (use->write || use->escapes)
            mark_written(context, written, use->object, NULL);
        writes_anywhere |= use->object->space == SPACE_UNKNOWN && (use->write || use->escapes);
    }
    for (guint i = 0; writes_anywhere && i < launch->reachable->len; i++)
        mark_written(context, written, launch->reachable->pdata[i], NULL);
}

static void check_host(RuleContext *context) {
    g_autoptr(GHashTable) written = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < context->host->events->len; i++) {
        const Event *event = context->host->events->pdata[i];
        const Transfer *transfer = event->transfer;
        if (event->kind == EVENT_ESCAPE || event->kind == EVENT_WRITE)
            mark_written(context, written, event->pointer.object, NULL);
        else if (transfer && transfer->to.object)
            mark_written(context, written, transfer->to.object,
                         transfer->rows
                             ? NULL
                             : term_add(context->terms, transfer->to.offset, transfer->bytes));
        else if (event->launch)
            check_launch(context, written, event);
    }
}

const Rule rule_uninitialized_read = {
    .name = "uninitialized-read",
    .summary = "A kernel reads global or shared memory that nothing wrote",
    .yields_to = RULE_NAMES("memcpy-mismatch", "pitch-index", "out-of-bounds", "divergent-barrier",
                            "in-block-race", "unpadded-index"),
    .check_host = check_host,
    .check_kernel = check_kernel,
};
