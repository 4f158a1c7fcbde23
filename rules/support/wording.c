// The phrases and notes that rules share.
#include "rules/support/tensor_wording.h"

#include <string.h>

Finding *report(RuleContext *context, Span span, const Object *subject, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    Finding *finding = findings_add(context->findings, context->rule->name, span, message);
    g_hash_table_insert(context->subjects, finding, (void *)subject);
    return finding;
}

void note(RuleContext *context, Finding *finding, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    finding_add_note(context->findings, finding, span, message);
}

const char *text(RuleContext *context, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *result = arena_vprintf(context->findings->arena, format, arguments);
    va_end(arguments);
    return result;
}

const char *name_of(RuleContext *context, const char *name, const Object *object) {
    // An anonymous struct or union is a member with an empty name.
    name = name && *name ? name : object ? object->name : NULL;
    return !name || !*name             ? "this memory"
           : g_str_equal(name, "this") ? "`*this`"
                                       : text(context, "`%s`", name);
}

// An operator works on what its user wrote, whereas a functor's call has code of its own.
static bool calls_operator(const CallSite *call) {
    return call &&
           g_regex_match_simple("(^|::)operator ?[^\\w( ]", call->callee->name, G_REGEX_RAW, 0);
}

const char *access_name(RuleContext *context, const Access *access) {
    bool is_operand = calls_operator(access->calls) && access->object->name;
    return name_of(context, is_operand ? NULL : access->name, access->object);
}

const char *access_verb(const Access *access) {
    return access->kind == ACCESS_READ     ? "reads"
           : access->kind == ACCESS_ATOMIC ? "atomically updates"
                                           : "writes";
}

const char *thread_text(RuleContext *context, ThreadId id) {
    if (context->run && context->run->launch->kernel->is_library)
        return text(context, "the call for item %" PRId64, id.block[0]);
    return text(context,
                "block (%" PRId64 ", %" PRId64 ", %" PRId64 ") thread (%" PRId64 ", %" PRId64
                ", %" PRId64 ")",
                id.block[0], id.block[1], id.block[2], id.thread[0], id.thread[1], id.thread[2]);
}

Term *value_in_thread(RuleContext *context, Term *term, ThreadId id) {
    const KernelRun *run = context->run;
    g_autoptr(Substitution) indices = substitution_new(context->terms);
    for (int axis = 0; axis < 3; axis++) {
        if (!term_is_constant(run->thread[axis]))
            substitution_bind(indices, run->thread[axis],
                              term_constant(context->terms, id.thread[axis]));
        if (!term_is_constant(run->block_index[axis]))
            substitution_bind(indices, run->block_index[axis],
                              term_constant(context->terms, id.block[axis]));
    }
    return substitute(indices, term);
}

// "[2][5]" for an element of `float tile[8][16]`, and else one subscript.
static const char *subscripts_text(RuleContext *context, const Object *object, int64_t byte,
                                   int64_t size) {
    const IrType *type = object->variable && byte >= 0 ? object->variable->type : NULL;
    const char *rows = "";
    for (; type && type->kind == TYPE_ARRAY && type->element->kind == TYPE_ARRAY &&
           type->element->size > 0;
         type = type->element) {
        rows = text(context, "%s[%" PRId64 "]", rows, byte / type->element->size);
        byte %= type->element->size;
    }
    return text(context, "%s[%" PRId64 "]", rows, integer_floor_div(byte, size));
}

const char *element_text(RuleContext *context, const Witness *witness) {
    const Access *access = witness->access;
    const Object *object = access->object;
    int64_t size = object->element_size > 1 ? object->element_size : access->size;
    const char *name = indexed_name(context, access);
    if (!name || size == (object->size ? object->size->high : 0))
        return text(context, "byte %" PRId64 " of %s", witness->byte, name_of(context, name, NULL));
    return text(context, "%s%s (byte %" PRId64 ")", name,
                subscripts_text(context, object, witness->byte, size), witness->byte);
}

const char *witness_text(RuleContext *context, const Witness *witness) {
    return text(context, "%s %s %s", thread_text(context, witness->thread),
                access_verb(witness->access), element_text(context, witness));
}

const char *bytes_text(RuleContext *context, Term *bytes) {
    return bytes && term_is_constant(bytes)
               ? text(context, "%" PRId64 " byte%s", bytes->value, bytes->value == 1 ? "" : "s")
               : NULL;
}

// A lambda that is called where it is written, as by a dispatch macro.
static bool is_own_lambda(const CallSite *call) {
    return call->caller && g_str_has_prefix(call->callee->name, call->caller->name) &&
           g_str_equal(call->callee->name + strlen(call->caller->name), "::lambda::operator()") &&
           call->callee->span.line >= call->span.line;
}

static bool lies_in(const IrFunction *function, Span span) {
    return function->body && span.file == function->body->span.file &&
           span.line >= function->span.line && span.line <= function->body->span.end_line;
}

// The line to edit is the one that uses the operator.
static void move_out_of_operators(RuleContext *context, Finding *finding, const CallSite *calls) {
    Span inside = finding->span;
    const CallSite *call = calls;
    for (; calls_operator(call) && lies_in(call->callee, finding->span); call = call->outer)
        finding->span = call->span;
    if (call != calls)
        note(context, finding, inside, "`%s` does it here", calls->callee->name);
}

void note_calls(RuleContext *context, Finding *finding, const CallSite *calls) {
    enum { MOST_CALLS = 3 };
    if (!finding->notes)
        move_out_of_operators(context, finding, calls);
    for (int i = 0; calls && i < MOST_CALLS; calls = calls->outer) {
        if (is_own_lambda(calls))
            continue;
        i++;
        if (!span_same_start(calls->span, finding->span))
            note(context, finding, calls->span, "`%s` is called here", calls->callee->name);
    }
}

void note_calls_of(RuleContext *context, Finding *finding, const CallSite *calls,
                   const char *what) {
    Note **added = &finding->notes;
    while (*added)
        added = &(*added)->next;
    note_calls(context, finding, calls);
    for (Note *each = *added; each; each = each->next)
        each->message = text(context, "for %s, %s", what, each->message);
}

void note_if_elsewhere(RuleContext *context, Finding *finding, Span span, const char *what) {
    if (!span_same_start(finding->span, span))
        note(context, finding, span, "%s is here", what);
}

// A long list such as "a = 4, b = 9, c = 4, ..." becomes "a = c = 4, b = 9, ...".
static const char *sizes_text(RuleContext *context, const char *picked) {
    enum { SHORT_LIST = 4 };
    g_auto(GStrv) items = g_strsplit(picked, ", ", -1);
    if (g_strv_length(items) <= SHORT_LIST)
        return picked;
    g_autoptr(GString) list = g_string_new(NULL);
    for (char **item = items; *item; item++) {
        const char *own = strstr(*item, " = ");
        if (!own)
            continue;
        const char *value = text(context, "%s", own);
        g_string_append(list, list->len ? ", " : "");
        for (char **other = item; *other; other++) {
            if (!g_str_has_suffix(*other, value))
                continue;
            (*other)[strlen(*other) - strlen(value)] = '\0';
            g_string_append_printf(list, "%s%s", other == item ? "" : " = ", *other);
        }
        g_string_append(list, value);
    }
    return text(context, "%s", list->str);
}

// Says which part of "4 blocks of 32 threads" is the code's, and which is assumed.
static const char *shape_text(RuleContext *context, const KernelRun *run, const char *shape) {
    const char *block = strstr(shape, " of ");
    int grid_length = (int)(block - shape);
    block += strlen(" of ");
    if (run->is_grid_assumed && run->is_block_assumed)
        return text(context, "an unknown grid and block, assumed to be %s", shape);
    if (run->is_grid_assumed)
        return text(context, "blocks of %s, and an unknown grid, assumed to be %.*s", block,
                    grid_length, shape);
    if (run->is_block_assumed)
        return text(context, "%.*s of an unknown size, assumed to be %s", grid_length, shape,
                    block);
    return shape;
}

void note_launch(RuleContext *context, Finding *finding) {
    const KernelRun *run = context->run;
    const Launch *launch = run->launch;
    const char *shape = run_shape_text(run, context->findings->arena);
    if (launch->kernel->is_library)
        note(context, finding, launch->span, "`%s` runs it here for %s items at once, in any order",
             launch->kernel->name,
             run->is_grid_assumed ? "all" : text(context, "%" PRId64, run->grid[0]));
    else if (!run->host)
        note(context, finding, launch->kernel->span,
             "`%s`, defined here, was checked on its own, assuming %s", launch->kernel->name,
             shape);
    else
        note(context, finding, launch->span, "`%s` is launched here with %s%s%s",
             launch->kernel->name, shape_text(context, run, shape), run->picked ? ", for " : "",
             run->picked ? sizes_text(context, run->picked) : "");
}

void note_launch_macro(RuleContext *context, Finding *finding, const Launch *launch) {
    if (launch && launch->in_macro)
        note(context, finding, *launch->in_macro, "the launch is inside the macro here");
}

void note_allocation(RuleContext *context, Finding *finding, const Object *object) {
    if (!object->span.file)
        return;
    const char *size =
        bytes_text(context, context->run ? run_size_of(context->run, object) : object->size);
    if (object->variable && object->variable->storage == STORAGE_DYNAMIC_SHARED) {
        if (size)
            note(context, finding, (Span){0}, "the launch gives %s of dynamic shared memory", size);
        return;
    }
    if (object->tensor) {
        note_tensor(context, finding, object, size);
        return;
    }
    note(context, finding, object->span, "%s is %s%s%s memory%s%s", name_of(context, NULL, object),
         size ? size : "", size ? " of " : "", space_name(object->space),
         object->origin ? " from " : ", declared here", object->origin ? object->origin : "");
    note_calls(context, finding, object->calls);
}

Span place_to_fix(const Object *object, Span span, const CallSite *calls) {
    const CallSite *outermost = object->calls;
    while (outermost && outermost->outer)
        outermost = outermost->outer;
    const char *root_file = outermost ? outermost->span.file : object->span.file;
    if (span.file == object->span.file || span.file == root_file)
        return span;
    for (; calls; calls = calls->outer)
        if (calls->span.file == object->span.file || calls->span.file == root_file)
            return calls->span;
    return span;
}

void move_to_caller(RuleContext *context, Finding *finding, const CallSite *calls) {
    const CallSite *crossing = NULL;
    for (; calls; calls = calls->outer)
        if (calls->callee->unit->file != context->unit->file)
            crossing = calls;
    if (!crossing || crossing->span.file == finding->span.file)
        return;
    finding_move(context->findings, finding, crossing->span,
                 "with the arguments of this call, the fault is here");
}
