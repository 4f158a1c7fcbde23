// Calls of which nothing is known.
#include "lint/analysis/eval/callables.h"
#include "lint/analysis/eval/function_summary.h"
#include "lint/analysis/eval/runtime_state.h"
#include "lint/analysis/eval/synchronisation.h"
#include "lint/cuda/host_order.h"

#include <string.h>

void havoc_reachable(Walk *walk, Term *value, bool is_read_only, bool may_call_cuda, Span span) {
    record_escape(walk, value, is_read_only, may_call_cuda, span);
    g_autoptr(GPtrArray) objects = g_ptr_array_new();
    pointer_reachable(walk, value, objects);
    // On the device, each thread may be left with values of its own.
    Term *cause = walk->run ? value_of_thread(walk, TRAIT_COLLECTIVE) : value;
    for (guint i = is_read_only; i < objects->len; i++) {
        const Object *object = objects->pdata[i];
        if (!object->variable || !object->variable->type->is_const)
            place_forget(walk, object->base, NULL, cause);
    }
}

// std::sort(v.begin(), v.end()), or a generic lambda that captures by reference.
static void forget_through_handle(const Call *call, int index) {
    Walk *walk = call->walk;
    const IrType *type = argument_type(call, index), *element = type->element;
    if (type->kind != TYPE_STRUCT)
        return;
    bool is_closure = !type->call_operator && strstr(type->spelling, "(lambda");
    if (element && element->kind == TYPE_POINTER && strstr(type->spelling, "iterator"))
        element = element->element;
    bool only_reads = call->model && call->model->effect == CALL_HOST_ACCESS && !call->model->index;
    bool is_handle = type->library_name && element && !element->is_const && !only_reads &&
                     !g_str_has_prefix(method_name(call), "operator") &&
                     (strstr(type->library_name, "iterator") ||
                      g_str_equal(type->library_name, "std::reference_wrapper") ||
                      (g_str_equal(type->library_name, "std::vector") && !type->is_const));
    for (int64_t at = 0; (is_closure || is_handle) && at < (is_closure ? type->size : 1);
         at += type_pointer.size) {
        Term *held = place_load(walk, term_plus(walk->terms, argument(call, index), at),
                                &type_pointer, NULL);
        const Object *object = pointer_resolve(walk, held, NULL).object;
        if (object && !is_communal(walk, object))
            place_forget(walk, held, NULL, NULL);
    }
}

// A library changes only the struct that it is given, and not the one around it.
static void havoc_argument(const Call *call, int index, bool may_call_cuda, Term *cause) {
    Walk *walk = call->walk;
    const IrType *type = parameter_type(call, index), *pointee = type->element;
    bool is_read_only = type->kind == TYPE_POINTER && pointee && pointee->is_const;
    Term *value = argument(call, index);
    if (!(value->traits & TRAIT_ADDRESS))
        return;
    Pointer pointer = pointer_resolve(walk, value, NULL);
    const IrExpr *source = argument_source(call, index);
    bool is_one = type->is_reference || ir_is_aggregate(type) ||
                  (index == 0 && call->function->is_method) || source->kind == EXPR_FIELD;
    const IrType *held = ir_is_aggregate(type)        ? type
                         : source->kind == EXPR_FIELD ? source->type->element
                                                      : pointee;
    if (!call->function->is_library) {
        havoc_reachable(walk, value, is_read_only, may_call_cuda, call->expr->span);
    } else if (is_one && held && pointer.object && is_communal(walk, pointer.object) &&
               is_read_only) {
        record_argument_read(call, index, held);
    } else {
        record_escape(walk, value, is_read_only, may_call_cuda, call->expr->span);
        if (!call->function->is_method || !is_read_only || index > 0)
            forget_through_handle(call, index);
        if (!is_read_only)
            place_forget(walk, value,
                         is_one && held ? term_constant(walk->terms, held->size) : NULL, cause);
    }
}

static void use_at_once(const Call *call, int index, EventKind kind) {
    if (index < 0)
        return;
    Event *event = record_event(call->walk, kind, call->expr->span);
    event->pointer =
        pointer_resolve(call->walk, argument(call, index), argument_source(call, index));
    event->size = 1;
    event->call = name_as_written(call);
    event->takes_device_memory = true;
}

// A library may call the function or the lambda that it is given.
static bool may_run_project_code(const Call *call) {
    for (int i = 0; i < call->count; i++) {
        const IrType *type = parameter_type(call, i), *held = type->element ? type->element : type;
        if (function_at(call->walk->analysis, argument(call, i)) ||
            (held->spelling && strstr(held->spelling, "(lambda")))
            return true;
    }
    // Only under main are the variables that such code could set known to be null.
    return call->walk->starts_at_main && (call->function->body || !call->function->identity);
}

static void record_order_effects(const Call *call, bool is_hidden) {
    Walk *walk = call->walk;
    Span span = call->expr->span;
    const IrFunction *function = call->function;
    unsigned effects = is_hidden              ? ORDER_WAITS | ORDER_SELECTS | ORDER_OPENS_PEERS
                       : function->is_library ? call_order(function->name)
                                              : 0;
    if (effects & ORDER_QUEUES)
        record_action(call);
    if (effects & ORDER_WAITS)
        record_event(walk, EVENT_SYNC, span)->presumption = PRESUMED_UNSEEN_CODE;
    if (effects & ORDER_OPENS_PEERS)
        record_event(walk, EVENT_ALLOW_PEERS, span);
    if (effects & ORDER_SELECTS)
        forget_device(walk);
    if (walk->host) {
        walk->host->graph_edits += (effects & ORDER_EDITS_GRAPH) != 0;
        walk->host->has_skipped_code |= may_run_project_code(call);
    }
    if (is_hidden) {
        record_event(walk, EVENT_ERROR_CHECK, span);
        forget_external_globals(walk);
        run_kept_callables(walk, span);
    }
}

void record_action(const Call *call) {
    Term *stream = call->walk->terms->zero;
    for (int i = 0; i < call->count; i++)
        if (is_stream_type(parameter_type(call, i)))
            stream = argument(call, i);
    record_event(call->walk, EVENT_WAIT, call->expr->span)->stream = stream;
}

// Blocks can meet only through memory. A function has some if it is given a group, or a cell that
// could be a flag or a lock; one that returns nothing and takes no pointer must use its own.
static bool may_reach_other_blocks(const Call *call) {
    bool has_pointer = false;
    for (int i = 0; i < call->count; i++) {
        const IrType *type = parameter_type(call, i);
        const IrType *held = type->kind == TYPE_POINTER ? type->element : type;
        has_pointer |= type->kind == TYPE_POINTER;
        if (held->kind == TYPE_STRUCT ? !held->library_name || !held->field_count
                                      : held != type && !held->is_const && held->kind != TYPE_FLOAT)
            return true;
    }
    return !has_pointer && call->expr->type->kind == TYPE_VOID;
}

// A function that is given a count of bytes and no memory, and returns a `void *`, gives that many.
// NULL for any other. A plain number might as well be an offset.
static Term *bytes_asked_for(const Call *call) {
    const IrType *result = call->expr->type;
    Term *bytes = NULL;
    if (call->walk->run || call->function->is_library || result->kind != TYPE_POINTER ||
        result->element->kind != TYPE_VOID)
        return NULL;
    for (int i = call->function->is_method; i < call->count; i++) {
        Term *given = argument(call, i);
        if (parameter_type(call, i)->kind == TYPE_INT && term_is_constant(given))
            continue;
        if (bytes || !g_hash_table_contains(call->walk->scaled, given))
            return NULL;
        bytes = given;
    }
    return bytes;
}

static bool has_escape_from(const KernelRun *run, guint first) {
    for (guint i = first; i < run->accesses->len; i++)
        if (((const Access *)run->accesses->pdata[i])->kind == ACCESS_ESCAPE)
            return true;
    return false;
}

Term *call_unseen(const Call *call) {
    Walk *walk = call->walk;
    const IrFunction *function = call->function;
    bool is_hidden = !function->is_library && !is_stream_blind_library(function->name) &&
                     (!function->body || function_reach(walk->analysis, function)->uses_cuda ||
                      function_reach(walk->analysis, function)->calls_unseen);
    Term *value = getter_result(call);
    if (!value)
        value = unknown_result(call, !walk->run             ? TRAIT_OPAQUE
                                     : function->is_library ? TRAIT_REAL
                                                            : TRAIT_GUESS);
    const StreamBlindCall *blind = walk->run ? NULL : stream_blind_call(function->name);
    if (blind) {
        use_at_once(call, blind->read, EVENT_READ);
        use_at_once(call, blind->written, EVENT_WRITE);
    }
    if (function->body)
        g_hash_table_add(walk->analysis->passed_over, (void *)function);
    run_callable_arguments(call);
    guint accesses = walk->run ? walk->run->accesses->len : 0;
    for (int i = 0; i < call->count; i++)
        havoc_argument(call, i, is_hidden, value);
    if (walk->run && walk_is_recording(walk) &&
        (!function->is_library || has_escape_from(walk->run, accesses)))
        g_ptr_array_add(walk->run->unfollowed, (void *)&call->expr->span);
    if (!walk->run && function->is_library && call_awaits_threads(function->name))
        run_kept_callables(walk, call->expr->span);
    if (!walk->run)
        record_order_effects(call, is_hidden);
    else if (!function->is_library)
        record_unseen_sync(walk, may_reach_other_blocks(call) ? SCOPE_GRID : SCOPE_BLOCK);
    keep_getter_results(call);
    Term *bytes = bytes_asked_for(call);
    return bytes ? allocate(walk, SPACE_UNKNOWN, bytes, function->name, call->expr->span)->base
                 : value;
}
