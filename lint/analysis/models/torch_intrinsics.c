// PyTorch's device helpers, each of which forwards to one of CUDA's intrinsics.
#include "lint/analysis/models/ordering_models.h"
#include "lint/cuda/torch_api.h"

Term *call_torch_intrinsic(const Call *call) {
    enum { MOST_ARGUMENTS = 4 };
    const TorchIntrinsic *row = torch_intrinsic(call->function->name);
    if (!row)
        return NULL;
    Walk *walk = call->walk;
    IrFunction *intrinsic = arena_copy(walk->run->arena, call->function, sizeof *intrinsic);
    IrVariable **parameters = ARENA_ARRAY(walk->run->arena, IrVariable *, MOST_ARGUMENTS);
    IrExpr **sources = ARENA_ARRAY(walk->run->arena, IrExpr *, MOST_ARGUMENTS);
    Term *arguments[MOST_ARGUMENTS] = {0};
    int count = 0;
    for (; row->order[count]; count++) {
        int from = row->order[count] - '0';
        if (from >= MIN(call->count, call->function->parameter_count))
            return NULL;
        parameters[count] = call->function->parameters[from];
        sources[count] = call->sources[from];
        arguments[count] = call->arguments[from];
    }
    if (row->has_index && count && parameters[0]->type->element)
        arguments[0] = term_add_scaled(walk->terms, arguments[0], argument(call, 1),
                                       parameters[0]->type->element->size);
    intrinsic->name = row->intrinsic;
    intrinsic->parameters = parameters;
    intrinsic->parameter_count = count;
    IrExpr *expr = arena_copy(walk->run->arena, call->expr, sizeof *expr);
    expr->operands = sources;
    expr->operand_count = count;
    Call forwarded = *call;
    forwarded.expr = expr;
    forwarded.function = intrinsic;
    forwarded.arguments = arguments;
    forwarded.sources = sources;
    forwarded.count = count;
    return call_ordering(&forwarded);
}
