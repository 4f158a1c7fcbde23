// ATen's checks of arguments, such as checkSize. Each throws unless its condition holds.
#include "lint/analysis/models/torch.h"

static Term *condition_of(const Call *call, const char *name) {
    Walk *walk = call->walk;
    Tensor *tensor = tensor_argument(call, 1);
    if (g_str_equal(name, "checkContiguous"))
        return tensor->is_contiguous;
    if (g_str_equal(name, "checkSameSize"))
        return shapes_equal(walk, tensor->shape, tensor_argument(call, 2)->shape);
    if (g_str_equal(name, "checkDim"))
        return term_eq(walk->terms, tensor->shape->dim, argument(call, 2));
    if (g_str_equal(name, "checkNumel"))
        return term_eq(walk->terms, tensor->shape->count, argument(call, 2));
    return call->count > 3
               ? term_eq(walk->terms, shape_size(walk, tensor->shape, argument(call, 2)),
                         argument(call, 3))
               : shapes_equal(walk, tensor->shape, shape_of_list(call, 2));
}

void require(Walk *walk, Term *condition) {
    walk->ended_paths += !term_is_true(state_decide(walk, condition));
    state_assume(walk, condition);
}

Term *call_check(const Call *call, const TorchModel *model) {
    Walk *walk = call->walk;
    // A TensorArg holds its tensor's handle, as the tensor does.
    if (model->effect == TORCH_NAME_ARGUMENT && class_of(argument_type(call, 1)) == TORCH_TENSOR) {
        tensor_argument(call, 1);
        place_store(walk, argument(call, 0), &type_pointer, handle_at(walk, argument(call, 1)),
                    NULL);
        return argument(call, 0);
    }
    if (model->effect != TORCH_REQUIRE ||
        g_strcmp0(argument_type(call, 1)->library_name, "at::TensorArg") != 0)
        return NULL;
    require(walk, condition_of(call, method_name(call)));
    return walk->terms->zero;
}
