// Runs a library call as the PTX instructions that it stands for.
#include "lint/analysis/models/ptx_operands.h"

#include "lint/cuda/ptx_calls.h"

#include <string.h>

enum { MOST_OPERANDS = 10 };

typedef struct {
    GString *qualifiers;
    Term *values[MOST_OPERANDS];
    const IrExpr *sources[MOST_OPERANDS];
    int count; // with the result
} Operands;

// integral_constant<dot_scope, dot_scope::cluster>
static void add_qualifier(GString *qualifiers, const char *spelling) {
    const char *word = strrchr(spelling, ':') + 1;
    g_autofree char *name = g_strndup(word, strcspn(word, "> "));
    bool is_shared = strstr(spelling, "dot_space") && !g_str_equal(name, "global");
    g_string_append_printf(qualifiers, ".%s%s",
                           is_shared                           ? "shared::"
                           : strstr(spelling, "dot_cta_group") ? "cta_group::"
                                                               : "",
                           g_str_equal(name, "shared")            ? "cta"
                           : g_str_has_prefix(name, "cta_group_") ? name + strlen("cta_group_")
                                                                  : name);
}

static Term *operand_value(const Call *call, int index) {
    const IrType *type = argument_type(call, index);
    if (!ir_is_aggregate(type))
        return argument_value(call, index);
    if (strstr(type->spelling, "integral_constant"))
        return term_constant(call->walk->terms, type->count);
    bool holds_number = strstr(type->spelling, "token") || strstr(type->spelling, "aligned_size");
    return holds_number ? place_load(call->walk, argument(call, index), &type_size, NULL)
                        : argument(call, index);
}

static void read_operands(const Call *call, Operands *operands) {
    for (int i = 0; i < call->count && operands->count < MOST_OPERANDS - 1; i++) {
        const IrType *type = argument_type(call, i);
        if (type->kind == TYPE_STRUCT && strstr(type->spelling, "::dot_")) {
            add_qualifier(operands->qualifiers, type->spelling);
        } else if (type->kind != TYPE_ARRAY) {
            operands->sources[operands->count] = argument_source(call, i);
            operands->values[operands->count++] = operand_value(call, i);
        }
    }
    if (operands->count == 1)
        operands->values[operands->count++] =
            term_constant(call->walk->terms, call->function->template_integer);
    if (call->function->is_method && scope_of_argument(call, 0, SCOPE_GRID) == SCOPE_GRID)
        g_string_append(operands->qualifiers, ".gpu");
}

static char *instantiate(const char *text, const Operands *operands) {
    GString *result = g_string_new(NULL);
    for (; *text; text++) {
        if (*text == '(' && strchr(text, '%')[1] - '0' >= operands->count) {
            text = strchr(text, ')');
        } else if (*text == '$') {
            g_string_append(result, operands->qualifiers->str);
        } else if (g_str_has_prefix(text, "%last")) {
            g_string_append_printf(result, "%%%d", operands->count - 1);
            text += strlen("last");
        } else if (*text != '(' && *text != ')') {
            g_string_append_c(result, *text);
        }
    }
    return g_string_free(result, FALSE);
}

// Its one output is a long.
static const IrExpr *statement_of(const Call *call, const char *text, const Operands *operands) {
    static const IrType output_type = {.kind = TYPE_POINTER, .size = 8, .element = &type_size};
    static const IrExpr output = {.kind = EXPR_INT, .type = &output_type};
    static const IrExpr number = {.kind = EXPR_INT, .type = &type_size};
    Analysis *analysis = call->walk->analysis;
    IrExpr *statement = g_hash_table_lookup(analysis->models, call->expr);
    if (statement && statement->function == call->function)
        return statement;
    g_autofree char *instance = instantiate(text, operands);
    statement = ARENA_NEW(analysis->arena, IrExpr);
    *statement = (IrExpr){.kind = EXPR_ASM,
                          .span = call->expr->span,
                          .function = (IrFunction *)call->function,
                          .text = arena_strdup(analysis->arena, instance),
                          .integer = 1,
                          .operands = ARENA_ARRAY(analysis->arena, IrExpr *, operands->count),
                          .operand_count = operands->count};
    for (int i = 0; i < operands->count; i++)
        statement->operands[i] = (IrExpr *)(!i                     ? &output
                                            : operands->sources[i] ? operands->sources[i]
                                                                   : &number);
    g_hash_table_insert(analysis->models, (void *)call->expr, statement);
    return statement;
}

Term *call_as_ptx(const Call *call) {
    Walk *walk = call->walk;
    const char *text = ptx_of_call(call->function->name);
    if (!text)
        return NULL;
    if (call->function->is_constructor && call->count < 2)
        return argument(call, 0);
    g_autoptr(GString) qualifiers = g_string_new(NULL);
    Operands operands = {.qualifiers = qualifiers, .count = 1};
    read_operands(call, &operands);
    Term *result = run_for_result(walk, statement_of(call, text, &operands), operands.values);
    // What a barrier's completion function does, and when, has no model.
    if (call->count > 2 && argument_type(call, 2)->call_operator) {
        meet_in_halves(walk, SCOPE_GRID);
        return NULL;
    }
    const IrType *type = call->expr->type;
    if (call->destination && type->element && type->element->size >= type_size.size)
        place_store(walk, call->destination, &type_size, result, NULL);
    if (call->function->is_constructor)
        return argument(call, 0);
    if (type->kind == TYPE_POINTER && !call->destination && !walk->trace &&
        !(result->traits & TRAIT_ADDRESS))
        return unknown_result(call, TRAIT_GUESS);
    return type->kind == TYPE_INT || type->kind == TYPE_BOOL
               ? convert(walk, result, &type_size, type)
               : result;
}
