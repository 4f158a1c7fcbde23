#include "lint/analysis/kernel/bounds.h"
#include "rules/support/library_extents.h"
#include "rules/support/unsized_overrun.h"

static const char *cure(const Witness *witness) {
    const IrVariable *variable = witness->access->object->variable;
    if (variable && variable->storage == STORAGE_DYNAMIC_SHARED)
        return "give the launch enough bytes of shared memory in its third argument, or check the "
               "index";
    if (witness->byte < 0)
        return "check that the index is not negative before this access";
    return variable ? "check the index against the array's length, or make the array large enough"
                    : "check the index against the size, or allocate enough bytes for every thread "
                      "of the launch";
}

static Picture picture_of(RuleContext *context, const Access *access) {
    const Term *size = run_size_of(context->run, access->object);
    int64_t first, last;
    if (!size || !term_is_constant(size) || size->value < 0 || access->size <= 0 ||
        context->run->is_grid_assumed || context->run->is_block_assumed ||
        !access_byte_range(context->analysis, access, &first, &last))
        return (Picture){0};
    int64_t element =
        access->object->element_size > 1 ? access->object->element_size : access->size;
    return (Picture){name_of(context, indexed_name(context, access), NULL), size->value / element,
                     integer_floor_div(first, element), integer_floor_div(last, element)};
}

// How far the index of one access lies from the other's, scaled by both their sizes.
static Term *index_gap(Terms *terms, const Access *a, const Access *b) {
    return term_sub(terms, term_scale(terms, a->offset, b->size),
                    term_scale(terms, b->offset, a->size));
}

static bool run_out_alike(Picture a, Picture b) {
    return a.count == b.count || a.last - a.count == b.last - b.count;
}

static bool share_spare_threads(const Overrun *a, const Overrun *b) {
    return overrun_is_of_unknown_size(a->kind) && a->kind == b->kind && a->axis == b->axis;
}

// One wrong index may overrun many arrays, each at several offsets.
static void join_earlier(RuleContext *context, const GPtrArray *overruns, guint index) {
    Finding **findings = (Finding **)context->findings->items->pdata + context->first_of_hook;
    const Witness *own = overruns->pdata[index];
    group_by_memory(context, findings[index]);
    for (guint i = index; i-- > 0;) {
        const Witness *other = overruns->pdata[i];
        if (share_spare_threads(overruns->pdata[index], overruns->pdata[i]))
            findings[index]->cause = findings[i]->cause;
        const Term *gap = index_gap(context->terms, own->access, other->access);
        bool has_same_object = own->access->object == other->access->object;
        bool is_same_fault = gap == context->terms->zero &&
                             (has_same_object || own->access->guard == other->access->guard);
        if (is_same_fault)
            mark_repeat(context, findings[index], findings[i]);
        if (is_same_fault || has_same_object ||
            (term_is_constant(gap) && !term_is_constant(own->access->offset) &&
             (own->byte < 0) == (other->byte < 0) &&
             run_out_alike(findings[index]->picture, findings[i]->picture)))
            findings[index]->cause = findings[i]->cause;
    }
}

// A template's instance is told by the type of its first pointer.
static void note_instance(RuleContext *context, Finding *finding) {
    const IrFunction *kernel = context->run->launch->kernel;
    for (int i = 0; kernel->is_instance && i < kernel->parameter_count; i++) {
        const IrVariable *parameter = kernel->parameters[i];
        if (parameter->name && parameter->type->kind == TYPE_POINTER) {
            note(context, finding, (Span){0}, "in this instance of `%s`, `%s` is a `%s`",
                 kernel->name, parameter->name, parameter->type->spelling);
            return;
        }
    }
}

// ((double *)p)[0] in 4 bytes starts inside the buffer, which its witness alone would not explain.
static void explain_width(RuleContext *context, Finding *finding, const Witness *witness) {
    const Term *size = run_size_of(context->run, witness->access->object);
    if (!size || witness->byte < 0 || witness->byte >= size->low)
        return;
    finding->label = text(context, "%s, and the access is %" PRId64 " bytes wide", finding->label,
                          witness->access->size);
    finding->help = "check that the kernel's element type is the one that the buffer was sized "
                    "for, and that a last vector fits whole";
}

static void report_overrun(RuleContext *context, const Overrun *overrun) {
    const Witness *witness = &overrun->witness;
    const Access *access = witness->access;
    Finding *finding = report(context, access->span, access->object, "`%s` %s %s %s",
                              context->run->launch->kernel->name, access_verb(access),
                              witness->byte < 0 && (overrun->kind == OVERRUN_OF_SIZE ||
                                                    overrun->kind == OVERRUN_AT_COMPARED_VALUE)
                                  ? "before the start of"
                                  : "past the end of",
                              buffer_text(context, context->run->launch, access));
    finding->label =
        overrun->has_byte
            ? witness_text(context, witness)
            : text(context, "%s %s it", thread_text(context, witness->thread), access_verb(access));
    note_calls(context, finding, access->calls);
    if (overrun->has_byte)
        note_alias(context, finding, access);
    if (overrun->kind == OVERRUN_OF_SIZE) {
        finding->help = cure(witness);
        finding->picture = picture_of(context, access);
        explain_width(context, finding, witness);
        note_instance(context, finding);
        note_argument(context, finding, context->run->launch, access);
        note_allocation(context, finding, access->object);
    } else {
        explain_unsized_overrun(context, finding, overrun);
    }
    note_launch(context, finding);
}

static void check(RuleContext *context) {
    const GPtrArray *overruns = run_overruns(context->analysis, context->run);
    for (guint i = 0; i < overruns->len; i++) {
        report_overrun(context, overruns->pdata[i]);
        join_earlier(context, overruns, i);
    }
}

const Rule rule_out_of_bounds = {
    .name = "out-of-bounds",
    .summary = "A kernel access outside its allocation or array",
    .yields_to = RULE_NAMES("unpadded-index", "pitch-index", "pointer-drift", "index-overflow"),
    .tries_ragged_sizes = true,
    .check_host = report_library_overruns,
    .check_kernel = check,
};
