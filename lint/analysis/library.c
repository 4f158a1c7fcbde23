// Library calls that mean the same on both sides, and calls of which nothing is known.
#include "lint/analysis/library.h"
#include "lint/analysis/reach.h"

#include <string.h>

const IrType *parameter_type(const Call *call, int index) {
    if (index < call->function->parameter_count)
        return call->function->parameters[index]->type;
    return index < call->count ? call->sources[index]->type : &type_int;
}

const IrType *argument_pointee(const Call *call, int index) {
    const IrExpr *source = argument_source(call, index);
    while (source && source->kind == EXPR_CAST && source->operands[0]->type->kind == TYPE_POINTER)
        source = source->operands[0];
    const IrType *pointee =
        source && source->type->kind == TYPE_POINTER ? source->type->element : NULL;
    while (pointee && pointee->kind == TYPE_ARRAY)
        pointee = pointee->element;
    return pointee && pointee->size > 0 ? pointee : NULL;
}

const char *method_name(const Call *call) {
    const char *separator = g_strrstr(call->function->name, "::");
    return separator ? separator + 2 : call->function->name;
}

Term *member_address(Walk *walk, Term *record, const IrType **type, const char *name) {
    for (int i = 0; i < (*type)->field_count; i++) {
        const IrField *field = &(*type)->fields[i];
        if (g_strcmp0(field->name, name) == 0) {
            *type = field->type;
            return term_plus(walk->terms, record, field->offset);
        }
    }
    return record;
}

Term *member_value(Walk *walk, Term *record, const IrType *type, const char *name) {
    Term *address = member_address(walk, record, &type, name);
    return ir_is_aggregate(type) ? unknown_value(walk->analysis, &type_size, TRAIT_GUESS, NULL, 0)
                                 : place_load(walk, address, type, NULL);
}

// A record or a reference stands for what it holds, and not for where it is.
static Term *argument_value(const Call *call, int index) {
    const IrType *type = parameter_type(call, index);
    bool is_indirect = type->is_reference || (index == 0 && call->function->is_method);
    const IrType *held = is_indirect && type->element ? type->element : type;
    if (ir_is_aggregate(held))
        return place_summary(call->walk, argument(call, index), held);
    return is_indirect ? place_load(call->walk, argument(call, index), held, NULL)
                       : argument(call, index);
}

Term *unknown_result(const Call *call, unsigned traits) {
    enum { MOST_ARGUMENTS = 8 };
    Walk *walk = call->walk;
    const IrType *type =
        call->destination || call->function->is_constructor ? &type_size : call->expr->type;
    Term *value, *args[MOST_ARGUMENTS + 1];
    if (walk->run) {
        int count = 0;
        for (int i = call->function->is_constructor; i < MIN(call->count, MOST_ARGUMENTS); i++)
            args[count++] = argument_value(call, i);
        if (count == 0 || (traits & (TRAIT_COLLECTIVE | TRAIT_TICKET | TRAIT_GUESS)))
            args[count++] =
                traits & TRAIT_GUESS ? value_of_thread(walk, TRAIT_GUESS) : walk->run->thread_rank;
        value = unknown_function(walk->analysis, call->function, type, traits, args, count);
    } else {
        value = unknown_value(walk->analysis, type, traits, NULL, 0);
    }
    if (call->destination) {
        Pointer result = pointer_resolve(walk, call->destination, NULL);
        const IrType *record = call->expr->type->element;
        Term *size = term_constant(walk->terms, record ? record->size : 1);
        if (result.object && !is_communal(walk, result.object) && result.object->size == size)
            set_contents(walk, result.object, contents_new(walk->store.arena, value));
        else
            place_forget(walk, call->destination, size, value);
    }
    return value;
}

Term *value_of_thread(Walk *walk, unsigned traits) {
    static const char key = 0;
    Term *const *block = walk->run->block_index;
    return unknown_function(walk->analysis, &key, &type_size, traits,
                            (Term *[]){walk->run->thread_rank, block[0], block[1], block[2]}, 4);
}

void surrender(Walk *walk, Term *value, bool is_read_only, bool may_call_cuda, Span span) {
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

// A library changes only the record that it is given, and not the one around it.
static void surrender_argument(const Call *call, int index, bool may_call_cuda, Term *cause) {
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
        surrender(walk, value, is_read_only, may_call_cuda, call->expr->span);
    } else if (is_one && held && pointer.object && is_communal(walk, pointer.object) &&
               is_read_only) {
        record_access(walk, ACCESS_READ, value, held->size, NULL,
                      &(IrExpr){.kind = EXPR_CALL,
                                .type = held,
                                .span = call->expr->span,
                                .operands = (IrExpr **)&call->sources[index],
                                .operand_count = 1});
    } else {
        record_escape(walk, value, is_read_only, may_call_cuda, call->expr->span);
        if (!is_read_only)
            place_forget(walk, value,
                         is_one && held ? term_constant(walk->terms, held->size) : NULL, cause);
    }
}

Term *call_unseen(const Call *call) {
    Walk *walk = call->walk;
    const IrFunction *function = call->function;
    bool is_cuda = function->is_library && is_cuda_library_name(function->name);
    bool is_hidden = !function->is_library &&
                     (!function->body || function_reach(walk->analysis, function)->uses_cuda ||
                      function_reach(walk->analysis, function)->calls_unseen);
    Term *value = unknown_result(call, !walk->run             ? TRAIT_OPAQUE
                                       : function->is_library ? TRAIT_REAL
                                                              : TRAIT_GUESS);
    for (int i = 0; i < call->count; i++)
        surrender_argument(call, i, is_hidden, value);
    if (walk->run && !function->is_library) {
        record_possible_sync(walk, SCOPE_GRID);
    } else if (!walk->run && (is_cuda || is_hidden)) {
        record_event(walk, EVENT_SYNC, call->expr->span);
        if (is_hidden)
            record_event(walk, EVENT_ERROR_CHECK, call->expr->span);
        if (!function->is_library)
            forget_external_globals(walk);
    }
    return value;
}

static Term *call_extreme(const Call *call) {
    Walk *walk = call->walk;
    bool is_min = call->model->effect == CALL_MIN;
    const IrType *type = parameter_type(call, 0), *result = call->function->result_type;
    Term *a = argument_value(call, 0), *b = argument_value(call, 1);
    const IrType *held = type->is_reference ? type->element : result;
    if (call->count != 2 || ir_is_aggregate(held) || ir_is_aggregate(type))
        return NULL;
    if (!type->is_reference) {
        a = convert(walk, a, type, held);
        b = convert(walk, b, parameter_type(call, 1), held);
    }
    Term *value = held->kind == TYPE_FLOAT
                      ? term_real_op(walk->terms, is_min ? REAL_MIN : REAL_MAX, a, b)
                      : (is_min ? term_min : term_max)(walk->terms, a, b);
    if (g_hash_table_contains(walk->scaled, a) || g_hash_table_contains(walk->scaled, b))
        g_hash_table_add(walk->scaled, value);
    if (!result->is_reference)
        return value;
    for (int i = 0; i < 2 && type->is_reference; i++)
        record_access(walk, ACCESS_READ, argument(call, i), held->size, NULL,
                      &(IrExpr){.kind = EXPR_CALL,
                                .type = held,
                                .span = call->expr->span,
                                .operands = (IrExpr **)&call->sources[i],
                                .operand_count = 1});
    Object *temporary = scratch_object(walk, call->expr, held);
    place_store(walk, temporary->base, held, value, NULL);
    return temporary->base;
}

static Term *call_real(const Call *call, RealOp op) {
    static const IrType real = {.kind = TYPE_FLOAT, .size = 8};
    if (call->expr->type->kind != TYPE_FLOAT)
        return NULL;
    Term *a = convert(call->walk, argument(call, 0), parameter_type(call, 0), &real);
    Term *b = op == REAL_POW
                  ? convert(call->walk, argument(call, 1), parameter_type(call, 1), &real)
                  : NULL;
    return term_real_op(call->walk->terms, op, a, b);
}

static Term *call_make_record(const Call *call) {
    bool builds_this = call->function->is_constructor;
    const IrType *type =
        builds_this ? parameter_type(call, 0)->element : call->function->result_type;
    Term *record = builds_this ? argument(call, 0) : call->destination;
    if (!record || !type || call->count == builds_this)
        return NULL;
    const IrType *first = parameter_type(call, builds_this);
    if (builds_this && call->count == 2 &&
        (first->is_reference ? first->element : first)->size == type->size) {
        place_copy(call->walk, record, argument(call, 1), type, NULL);
        return record;
    }
    if (type->field_count != call->count - builds_this)
        return NULL;
    Walk *walk = call->walk;
    for (int i = 0; i < type->field_count; i++) {
        const IrType *field = type->fields[i].type, *given = parameter_type(call, i + builds_this);
        Term *place = term_plus(walk->terms, record, type->fields[i].offset),
             *value = argument(call, i + builds_this);
        const IrType *held = given->is_reference ? given->element : given;
        if (!ir_is_aggregate(field) && !ir_is_aggregate(held) && !field->is_reference)
            place_store(walk, place, field,
                        convert(walk,
                                given->is_reference ? place_load(walk, value, held, NULL) : value,
                                held, field),
                        NULL);
        else if (field->field_count && field->library_name &&
                 g_str_equal(field->spelling, held->spelling))
            place_copy(walk, place, value, field, NULL);
        else
            return NULL;
    }
    return record;
}

static Term *call_swap(const Call *call) {
    Walk *walk = call->walk;
    const IrType *type = parameter_type(call, 0)->element;
    if (call->count != 2 || !type)
        return NULL;
    Term *spare = scratch_object(walk, call->expr, type)->base;
    Term *from[] = {argument(call, 0), argument(call, 1), spare};
    Term *to[] = {spare, argument(call, 0), argument(call, 1)};
    for (int i = 0; i < 3; i++)
        place_copy(walk, to[i], from[i], type, call->expr);
    return walk->terms->zero;
}

static Term *call_bytes(const Call *call) {
    Walk *walk = call->walk;
    Term *to = argument(call, 0), *bytes = argument(call, 2);
    bool is_copy = call->model->effect == CALL_MEMCPY;
    int64_t size = term_is_constant(bytes) && walk->run ? bytes->value : 1;
    IrExpr read = *call->expr;
    read.operands++;
    read.operand_count--;
    if (is_copy)
        record_access(walk, ACCESS_READ, argument(call, 1), size, NULL, &read);
    record_access(walk, ACCESS_WRITE, to, size,
                  is_copy ? place_load(walk, argument(call, 1), &type_int, NULL)
                          : argument(call, 1),
                  call->expr);
    if (!term_is_constant(bytes) || !walk->run)
        record_escape(walk, to, false, false, call->expr->span);
    if (is_copy)
        place_copy_bytes(walk, to, argument(call, 1), bytes);
    else if (argument(call, 1) == walk->terms->zero)
        place_zero(walk, to, bytes);
    else
        place_forget(walk, to, bytes, NULL);
    return to;
}

static Term *call_integer(const Call *call) {
    Terms *terms = call->walk->terms;
    Term *a = argument(call, 0), *b = argument(call, 1);
    if (call->expr->type->kind != TYPE_INT)
        return NULL;
    if (call->model->effect == CALL_ABS)
        return term_max(terms, a, term_scale(terms, a, -1));
    if (call->model->effect == CALL_MULTIPLY)
        return convert(call->walk, term_mul(terms, a, b), &type_size, call->expr->type);
    return term_div(terms, term_plus(terms, term_add(terms, a, b), -1), b);
}

Term *call_common(const Call *call) {
    static const RealOp real_ops[] = {
        [CALL_CEIL] = REAL_CEIL, [CALL_FLOOR] = REAL_FLOOR, [CALL_ROUND] = REAL_ROUND,
        [CALL_SQRT] = REAL_SQRT, [CALL_LOG2] = REAL_LOG2,   [CALL_POW] = REAL_POW};
    if (!call->model)
        return NULL;
    switch (call->model->effect) {
    case CALL_HARMLESS:
        return unknown_result(call, TRAIT_OPAQUE);
    case CALL_EXIT:
        state_end_path(call->walk);
        return call->walk->terms->zero;
    case CALL_IDENTITY:
        return call->count < 3 || call->function->name[0] == '_' ? argument(call, 0) : NULL;
    case CALL_MIN:
    case CALL_MAX:
        return call_extreme(call);
    case CALL_ABS:
    case CALL_MULTIPLY:
    case CALL_CEILING_DIVIDE:
        return call_integer(call);
    case CALL_MAKE_RECORD:
        return call_make_record(call);
    case CALL_SWAP:
        return call_swap(call);
    case CALL_MEMCPY:
    case CALL_MEMSET:
        return call->count == 3 ? call_bytes(call) : NULL;
    default:
        return call->model->effect >= CALL_CEIL && call->model->effect <= CALL_POW
                   ? call_real(call, real_ops[call->model->effect])
                   : NULL;
    }
}
