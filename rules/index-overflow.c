#include "rules/rule.h"

enum { INDEX_BITS = 32 };

static void note_product(RuleContext *context, Finding *finding, Term *exact) {
    const GPtrArray *products = context->run->products;
    for (guint i = 0; i < products->len; i++) {
        const Calculation *product = products->pdata[i];
        Term *wrapped = product->result->kind == TERM_WRAP ? product->result->args[0] : NULL;
        if (wrapped && term_shares_symbol(context->terms, exact, wrapped, TRAITS_VARYING) &&
            term_sub(context->terms, exact, wrapped)->low >= 0) {
            if (product->span.line != finding->span.line)
                note(context, finding, product->span, "the 32-bit value is computed here");
            return;
        }
    }
}

// The fault is a thread that, but for the wrap, would make an access inside the object.
static void check_part(RuleContext *context, const Access *access, Term *wrap,
                       GHashTable *wrapped) {
    Terms *terms = context->terms;
    Term *exact = wrap->args[0], *size = run_size_of(context->run, access->object);
    Access meant = *access;
    meant.offset = term_replace(terms, access->offset, wrap, exact);
    meant.guard = term_replace(terms, access->guard, wrap, exact);
    Term *wraps = term_lt(terms, term_constant(terms, wrap->high), exact);
    if (size && term_is_constant(size))
        wraps = term_and(terms, wraps, term_lt(terms, meant.offset, size));
    Witness witness;
    if (is_bounded_by_unknown(terms, meant.guard, exact) ||
        !find_witness(context->analysis, context->run, &meant, wraps, &witness))
        return;
    Finding *finding = report(context, access->span, NULL, "the index into %s overflows 32 bits",
                              access_name(context, access));
    finding->label =
        text(context, "%s should access %s, but the index is above %" PRId64,
             thread_text(context, witness.thread), element_text(context, &witness), wrap->high);
    finding->help = "compute the index in size_t, casting the first factor before it is multiplied";
    note_product(context, finding, exact);
    note_calls(context, finding, access->calls);
    note_allocation(context, finding, access->object);
    note_launch(context, finding);
    group_by_kernel(context, finding);
    mark_if_repeated(context, finding, wrapped, wrap);
}

static void check_kernel(RuleContext *context) {
    const KernelRun *run = context->run;
    if (run->is_grid_assumed || run->is_block_assumed || (run->picked && !run->is_at_limits))
        return;
    g_autoptr(GHashTable) wrapped = g_hash_table_new(NULL, NULL);
    for (int wants_reads = 0; wants_reads < 2; wants_reads++) {
        for (guint i = 0; i < run->accesses->len; i++) {
            const Access *access = run->accesses->pdata[i];
            for (int j = 0; j < term_part_count(access->offset) &&
                            (access->kind == ACCESS_READ) == wants_reads;
                 j++) {
                Term *part = term_part(access->offset, j);
                if (part->kind == TERM_WRAP && ABS(part->value) == INDEX_BITS &&
                    !is_reported(context, access->span, NULL))
                    check_part(context, access, part, wrapped);
            }
        }
    }
}

static void check_host(RuleContext *context) {
    const HostWalk *host = context->host;
    for (guint i = 0; i < host->overflows->len; i++) {
        const Calculation *product = host->overflows->pdata[i];
        for (guint j = 0; j < host->allocations->len && term_is_constant(product->result); j++) {
            const Object *object = host->allocations->pdata[j];
            int64_t wrapped = product->result->value;
            if (object->space == SPACE_HOST || !object->size || !term_is_constant(object->size) ||
                (wrapped
                     ? object->size->value % wrapped != 0 || ABS(object->size->value / wrapped) > 64
                     : object->size->value != 0))
                continue;
            Finding *finding =
                report(context, product->span, object, "the size of %s overflows 32 bits",
                       name_of(context, NULL, object));
            finding->label = text(context, "%" PRId64 " * %" PRId64 " wraps to %" PRId64,
                                  product->left->value, product->right->value, wrapped);
            finding->help =
                "compute the size in size_t, casting the first factor before it is multiplied";
            note_allocation(context, finding, object);
        }
    }
}

const Rule rule_index_overflow = {
    .name = "index-overflow",
    .summary = "32-bit index arithmetic wraps at sizes that the program allows for",
    .tries_largest_sizes = true,
    .check_host = check_host,
    .check_kernel = check_kernel,
};
