#include "lint/analysis/memory/kernel_run.h"

Term *run_size_of(const KernelRun *run, const Object *object) {
    bool is_dynamic = object->variable && object->variable->storage == STORAGE_DYNAMIC_SHARED;
    Term *size = is_dynamic ? run->launch->shared_bytes : object->size;
    return size ? substitute(run->sizes, size) : NULL;
}
