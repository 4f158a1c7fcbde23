#include "lint/analysis/driver/instance_shape.h"

#include "lint/analysis/eval/function_summary.h"

// What another size of block counts for, in statements.
enum { BLOCK_WEIGHT = 16 };

static bool add_statement(const IrExpr *expr, void *data) {
    InstanceShape *shape = data;
    if (expr->kind == EXPR_CALL || expr->kind == EXPR_INDEX || expr->kind == EXPR_ASM) {
        unsigned bit = ((unsigned)expr->span.line * 40503U + (unsigned)expr->span.column * 97U) %
                       (SHAPE_WORDS * 64);
        shape->statements[bit / 64] |= UINT64_C(1) << bit % 64;
    }
    return true;
}

const InstanceShape *instance_shape(Analysis *analysis, const Launch *launch) {
    InstanceShape *shape = ARENA_NEW(analysis->arena, InstanceShape);
    const GPtrArray *functions = functions_reached(analysis, launch->kernel);
    for (guint i = 0; i < functions->len; i++)
        visit_expressions(((const IrFunction *)functions->pdata[i])->body, add_statement, shape);
    shape->threads = launch->block[0] ? 1 : launch->kernel->launch_bound;
    for (int axis = 0; axis < 3 && launch->block[0]; axis++)
        shape->threads *= term_is_constant(launch->block[axis])
                              ? CLAMP(launch->block[axis]->value, 0, INT16_MAX)
                              : 0;
    return shape;
}

int shape_distance(const InstanceShape *shape, const InstanceShape *other) {
    int distance = shape->threads == other->threads ? 0 : BLOCK_WEIGHT;
    for (int word = 0; word < SHAPE_WORDS; word++)
        distance += __builtin_popcountll(shape->statements[word] ^ other->statements[word]);
    return distance;
}
