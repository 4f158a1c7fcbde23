#include "lint/analysis/models/functor_kernels.h"

#include "lint/cuda/algorithms.h"

// The parameters of the kernel.
enum { FUNCTOR, COUNT, OUTPUT, FIRST_INPUT };
enum { MOST_PARAMETERS = FIRST_INPUT + 2 * MOST_FUNCTOR_INPUTS };

typedef struct {
    Arena *arena;
    IrFunction *kernel;
    Span span;
} Builder;

static IrExpr *node(const Builder *builder, IrExprKind kind, const IrType *type, IrExpr *a,
                    IrExpr *b) {
    IrExpr *operands[] = {a, b};
    IrExpr expr = {.kind = kind,
                   .type = type,
                   .span = builder->span,
                   .operands = arena_copy(builder->arena, operands, sizeof operands),
                   .operand_count = (a != NULL) + (b != NULL)};
    return arena_copy(builder->arena, &expr, sizeof expr);
}

static const IrType *pointer_type(const Builder *builder, const IrType *pointee) {
    IrType *type = arena_copy(builder->arena, &type_pointer, sizeof type_pointer);
    type->element = pointee;
    return type;
}

static IrVariable *add_local(const Builder *builder, const char *name, const IrType *type) {
    IrVariable variable = {
        .name = name, .type = type, .span = builder->span, .slot = builder->kernel->local_count++};
    return arena_copy(builder->arena, &variable, sizeof variable);
}

static IrExpr *address_of(const Builder *builder, IrVariable *variable) {
    IrExpr *address =
        node(builder, EXPR_VARIABLE, pointer_type(builder, variable->type), NULL, NULL);
    address->variable = variable;
    return address;
}

// Adds a parameter, and yields its address.
static IrExpr *add_parameter(const Builder *builder, const char *name, const IrType *type) {
    IrFunction *kernel = builder->kernel;
    return address_of(builder, kernel->parameters[kernel->parameter_count++] =
                                   add_local(builder, name, type));
}

// Adds a parameter for an iterator's position, and yields the position of the thread's own item.
static IrExpr *add_iterator(const Builder *builder, const char *name, const IrType *item,
                            bool counts) {
    const IrType *type = counts ? &type_size : pointer_type(builder, item);
    IrExpr *index = node(builder, EXPR_BUILTIN, &type_size, NULL, NULL);
    index->builtin = BUILTIN_BLOCK_IDX;
    IrExpr *own =
        node(builder, counts ? EXPR_BINARY : EXPR_INDEX, type,
             node(builder, EXPR_LOAD, type, add_parameter(builder, name, type), NULL), index);
    own->op = OP_ADD;
    own->integer = item->size;
    return own;
}

static IrExpr *temporary(const Builder *builder, const IrType *type) {
    return address_of(builder, add_local(builder, NULL, type));
}

static const IrType *held_by(const IrVariable *parameter) {
    return parameter->type->is_reference ? parameter->type->element : parameter->type;
}

// Whether the iterator's items are followed, and reach the parameter as they are or by a cast.
static bool feeds(Iterator iterator, const IrVariable *parameter) {
    const IrType *held = held_by(parameter);
    return iterator.item && (ir_is_aggregate(held) || ir_is_aggregate(iterator.item)
                                 ? g_str_equal(held->spelling, iterator.item->spelling)
                                 : held->kind != TYPE_OTHER);
}

static IrExpr *pass_item(const Builder *builder, const char *name, Iterator iterator,
                         const IrVariable *parameter) {
    const IrType *held = held_by(parameter);
    bool is_fed = feeds(iterator, parameter), counts = is_fed && iterator.counts;
    const IrType *item = is_fed ? iterator.item : held;
    IrExpr *own = add_iterator(builder, name, item, counts);
    if (parameter->type->is_reference && !counts && item->kind == held->kind &&
        item->size == held->size)
        return own;
    if (ir_is_aggregate(held)) {
        IrExpr *copy =
            node(builder, EXPR_COPY, pointer_type(builder, held), temporary(builder, held), own);
        copy->subject = held;
        return copy;
    }
    IrExpr *value = node(builder, EXPR_CAST, held,
                         counts ? own : node(builder, EXPR_LOAD, item, own, NULL), NULL);
    if (!parameter->type->is_reference)
        return value;
    IrExpr *place = temporary(builder, held);
    return node(builder, EXPR_SEQUENCE, place->type, node(builder, EXPR_STORE, held, place, value),
                place);
}

static Iterator input_for(const Application *application, int parameter) {
    return parameter <= MOST_FUNCTOR_INPUTS ? application->inputs[parameter - 1] : (Iterator){0};
}

static bool is_scalar(const IrType *type) {
    return type->kind == TYPE_BOOL || type->kind == TYPE_INT || type->kind == TYPE_FLOAT ||
           type->kind == TYPE_POINTER;
}

static bool stores_result(const Application *application, const IrFunction *callee) {
    const IrType *result = callee->result_type, *item = application->output.item;
    return item && !application->output.counts && !ir_is_aggregate(item) && is_scalar(result) &&
           !result->is_reference;
}

// output[i] = functor(first[i], second[i], ...), where i is the block's number.
static IrExpr *build_application(const Builder *builder, const Application *application,
                                 const IrType *functor) {
    IrFunction *callee = functor->call_operator;
    const IrType *result = callee->result_type;
    bool stores = stores_result(application, callee);
    IrExpr *call =
        node(builder, EXPR_CALL, ir_is_aggregate(result) ? pointer_type(builder, result) : result,
             NULL, NULL);
    call->function = callee;
    call->operand_count = callee->parameter_count;
    call->operands = ARENA_ARRAY(builder->arena, IrExpr *, call->operand_count);
    call->operands[0] = add_parameter(builder, "the functor", functor);
    add_parameter(builder, NULL, &type_size);
    const IrType *item = stores ? application->output.item : &type_int;
    IrExpr *output = add_iterator(builder, application->names[MOST_FUNCTOR_INPUTS], item, false);
    for (int i = 1; i < callee->parameter_count; i++)
        call->operands[i] =
            pass_item(builder, i <= MOST_FUNCTOR_INPUTS ? application->names[i - 1] : NULL,
                      input_for(application, i), callee->parameters[i]);
    call->destination = ir_is_aggregate(result) ? temporary(builder, result) : NULL;
    return stores
               ? node(builder, EXPR_STORE, item, output, node(builder, EXPR_CAST, item, call, NULL))
               : call;
}

static const IrFunction *kernel_for(const Call *call, const Application *application,
                                    const IrType *functor) {
    Analysis *analysis = call->walk->analysis;
    const IrExpr *site = argument_source(call, application->argument);
    IrFunction *kernel = g_hash_table_lookup(analysis->functor_kernels, site);
    if (kernel)
        return kernel;
    kernel = ARENA_NEW(analysis->arena, IrFunction);
    *kernel =
        (IrFunction){.name = call->function->name,
                     .span = functor->call_operator->span,
                     .unit = call->walk->frame->function->unit,
                     .is_kernel = true,
                     .is_device = true,
                     .is_library = true,
                     .result_type = type_pointer.element,
                     .parameters = ARENA_ARRAY(analysis->arena, IrVariable *, MOST_PARAMETERS),
                     .body = ARENA_NEW(analysis->arena, IrStmt)};
    Builder builder = {analysis->arena, kernel, call->expr->span};
    *kernel->body = (IrStmt){.kind = STMT_EXPR,
                             .span = builder.span,
                             .expr = build_application(&builder, application, functor)};
    g_hash_table_insert(analysis->functor_kernels, (void *)site, kernel);
    return kernel;
}

bool launch_functor(const Call *call, const Application *application) {
    Walk *walk = call->walk;
    const IrType *functor = argument_type(call, application->argument);
    const IrFunction *callee = functor->call_operator;
    if (!callee || !callee->body || !callee->is_method || !walk->frame->function ||
        callee->parameter_count > MOST_PARAMETERS - FIRST_INPUT)
        return false;
    Term *count = application->count ? application->count
                                     : term_variable(walk->terms, TRAIT_OPAQUE, 1, INT32_MAX, NULL);
    Term *arguments[MOST_PARAMETERS] = {[FUNCTOR] = argument(call, application->argument),
                                        [COUNT] = count,
                                        [OUTPUT] = stores_result(application, callee)
                                                       ? application->output.position
                                                       : walk->terms->zero};
    for (int i = 1; i < callee->parameter_count; i++)
        arguments[FIRST_INPUT + i - 1] =
            feeds(input_for(application, i), callee->parameters[i])
                ? input_for(application, i).position
                : unknown_value(walk->analysis, &type_pointer, TRAIT_OPAQUE, NULL, 0);
    launch_for_items(walk, kernel_for(call, application, functor), count, arguments,
                     application->stream, call->expr);
    // The library checks its own launch.
    record_event(walk, EVENT_ERROR_CHECK, call->expr->span);
    return true;
}

// With one count and a lambda of one integer, the call is a parallel loop. Else one item is tried.
void launch_device_lambdas(const Call *call) {
    Terms *terms = call->walk->terms;
    const IrFunction *function = call->function;
    if (function->body || !function->identity || g_str_has_prefix(function->name, "std::") ||
        is_device_library_name(function->name))
        return;
    Term *count = NULL;
    int counts = 0;
    for (int i = 0; i < call->count; i++) {
        if (argument_type(call, i)->kind == TYPE_INT) {
            count = argument_value(call, i);
            counts++;
        }
    }
    for (int i = 0; i < call->count; i++) {
        const IrFunction *callee = argument_type(call, i)->call_operator;
        if (!callee || callee->is_host)
            continue;
        bool is_loop = counts == 1 && callee->parameter_count == 2 &&
                       held_by(callee->parameters[1])->kind == TYPE_INT;
        Application application = {.argument = i,
                                   .count = is_loop ? count : terms->one,
                                   .stream = term_variable(terms, TRAIT_GUESS, 0, INT32_MAX, NULL)};
        if (is_loop)
            application.inputs[0] = (Iterator){&type_size, terms->zero, true, SYSTEM_ANY};
        launch_functor(call, &application);
    }
}
