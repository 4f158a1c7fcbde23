#include "lint/analysis/host/strided_tensors.h"

#include "lint/analysis/memory/tensor_memory.h"

const Access *find_dense_use(Analysis *analysis, const Event *launch, const Use *use) {
    const TensorMemory *tensor = use->object->tensor;
    const Access *access = use->read ? use->read : use->write;
    // The first element is where it is whatever the strides.
    if (!tensor || !tensor->is_contiguous || !access || term_is_false(access->offset) ||
        tensor->is_contiguous->traits != TRAIT_PARAMETER)
        return NULL;
    Terms *terms = analysis->terms;
    Term *is_strided = term_not(terms, term_truth(terms, tensor->is_contiguous));
    Event strided = *launch;
    strided.path = term_and(terms, term_and(terms, launch->path, is_strided),
                            launch_points_to(launch->launch, use->object, access));
    return event_can_happen(analysis, &strided) ? access : NULL;
}
