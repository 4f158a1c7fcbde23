#include "lint/analysis/eval/call.h"

#include <string.h>

const IrType *parameter_type(const Call *call, int index) {
    if (index < call->function->parameter_count)
        return call->function->parameters[index]->type;
    return index < call->count ? call->sources[index]->type : &type_int;
}

const IrType *argument_type(const Call *call, int index) {
    const IrType *type = parameter_type(call, index);
    bool is_indirect = type->is_reference || (index == 0 && call->function->is_method);
    return is_indirect && type->element ? type->element : type;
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

const char *name_as_written(const Call *call) {
    static const char *const suffixes[] = {"_v2", "_v3", "_v4", "_ptsz", "_ptds"};
    const char *name = call->function->name;
    for (size_t i = 0;
         i < G_N_ELEMENTS(suffixes) && g_str_has_prefix(name, "cu") && call->function->is_library;
         i++) {
        const char *suffix = strstr(name, suffixes[i]);
        if (suffix)
            name = arena_printf(call->walk->analysis->arena, "%.*s%s", (int)(suffix - name), name,
                                suffix + strlen(suffixes[i]));
    }
    return name;
}

const char *method_name(const Call *call) {
    const char *separator = g_strrstr(call->function->name, "::");
    return separator ? separator + 2 : call->function->name;
}

Term *member_address(Walk *walk, Term *structure, const IrType **type, const char *name) {
    for (int i = 0; i < (*type)->field_count; i++) {
        const IrField *field = &(*type)->fields[i];
        if (g_strcmp0(field->name, name) == 0) {
            *type = field->type;
            return term_plus(walk->terms, structure, field->offset);
        }
    }
    return structure;
}

Term *member_value(Walk *walk, Term *structure, const IrType *type, const char *name) {
    Term *address = member_address(walk, structure, &type, name);
    return ir_is_aggregate(type) ? unknown_value(walk->analysis, &type_size, TRAIT_GUESS, NULL, 0)
                                 : place_load(walk, address, type, NULL);
}

Term *argument_value(const Call *call, int index) {
    const IrType *type = parameter_type(call, index);
    bool is_indirect = type->is_reference || (index == 0 && call->function->is_method);
    const IrType *held = is_indirect && type->element ? type->element : type;
    if (ir_is_aggregate(held))
        return place_summary(call->walk, argument(call, index), held);
    return is_indirect ? place_load(call->walk, argument(call, index), held, NULL)
                       : argument(call, index);
}

void record_argument_read(const Call *call, int index, const IrType *type) {
    record_access(call->walk, ACCESS_READ, argument(call, index), type->size, NULL,
                  &(IrExpr){.kind = EXPR_CALL,
                            .type = type,
                            .span = call->expr->span,
                            .operands = (IrExpr **)&call->sources[index],
                            .operand_count = 1});
}

// With no arguments, a function may read the thread's lane or clock, but those are integers.
static bool gives_constant(const Call *call) {
    return call->expr->type->kind == TYPE_FLOAT || strstr(call->function->name, "numeric_limits::");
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
        if ((count == 0 && !gives_constant(call)) ||
            (traits & (TRAIT_COLLECTIVE | TRAIT_TICKET | TRAIT_GUESS)))
            args[count++] =
                traits & TRAIT_GUESS ? value_of_thread(walk, TRAIT_GUESS) : walk->run->thread_rank;
        value = unknown_function(walk->analysis, call->function, type, traits, args, count);
    } else {
        value = unknown_value(walk->analysis, type, traits, NULL, 0);
    }
    if (call->destination) {
        Pointer result = pointer_resolve(walk, call->destination, NULL);
        const IrType *structure = call->expr->type->element;
        Term *size = term_constant(walk->terms, structure ? structure->size : 1);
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
