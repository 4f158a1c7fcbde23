#include "lint/analysis/models/functor_kernels.h"
#include "lint/analysis/models/library_work.h"
#include "lint/analysis/models/ordering_models.h"
#include "lint/analysis/models/tensor_maps.h"

static Term *call_with_role(const Call *call) {
    static const Space spaces[] = {[ROLE_DEVICE_ALLOCATOR] = SPACE_DEVICE,
                                   [ROLE_MANAGED_ALLOCATOR] = SPACE_MANAGED,
                                   [ROLE_PINNED_ALLOCATOR] = SPACE_PINNED,
                                   [ROLE_HOST_ALLOCATOR] = SPACE_HOST};
    Walk *walk = call->walk;
    FunctionRole role = function_role(walk->analysis, call->function);
    if (role == ROLE_NONE && !walk->run)
        launch_device_lambdas(call);
    if (role == ROLE_NONE || (role == ROLE_BARRIER) != (walk->run != NULL))
        return NULL;
    if (role != ROLE_BARRIER)
        return call_project_allocator(call, spaces[role]);
    // It may be a barrier for the whole grid, too.
    meet_in_block(walk, call->function->name, call->expr->span);
    record_unseen_sync(walk, SCOPE_GRID);
    return unknown_result(call, TRAIT_COLLECTIVE);
}

static Term *call_library(const Call *call) {
    static Term *(*const on_host[])(const Call *) = {
        call_torch, call_common,    call_allocation, call_runtime,   call_transfer, call_launch,
        call_graph, call_container, call_iterator,   call_algorithm, call_math,     call_optional,
        call_glm,   call_wrapper,   call_tensor_map, call_tuple,     NULL};
    static Term *(*const on_device[])(const Call *) = {call_as_ptx,    call_wrapper,
                                                       call_ordering,  call_torch_intrinsic,
                                                       call_torch,     call_number_class,
                                                       call_bit_count, call_common,
                                                       call_device,    call_group,
                                                       call_container, call_glm,
                                                       call_tuple,     NULL};
    Term *value = NULL;
    for (Term *(*const *model)(const Call *) = call->walk->run ? on_device : on_host;
         *model && !value; model++)
        value = (*model)(call);
    return value;
}

const Library model_library = {call_with_role, call_library, evaluate_launch, evaluate_asm,
                               dlpack_loaded};
