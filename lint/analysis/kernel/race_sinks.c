#include "lint/analysis/kernel/race_sinks.h"

static bool may_read(const Event *event, const KernelRun *run, const Object *object) {
    const Launch *launch = event->launch;
    if (event->kind == EVENT_LAUNCH && launch->kernel->span.line != run->launch->kernel->span.line)
        for (int i = 0; launch->arguments && i < launch->kernel->parameter_count; i++)
            if (term_factor_of(launch->arguments[i], object->base) ||
                ir_is_aggregate(launch->kernel->parameters[i]->type))
                return true;
    for (int i = 0; i < event->region_count; i++)
        if (event->regions[i].pointer.object == object)
            return true;
    if (event->kind == EVENT_TRANSFER)
        return !event->transfer->is_fill &&
               (!event->transfer->from.object || event->transfer->from.object == object);
    return event->pointer.object == object &&
           (event->kind == EVENT_READ || event->kind == EVENT_EXPOSE ||
            event->kind == EVENT_ESCAPE);
}

bool is_sink(const KernelRun *run, const Access *write) {
    const HostWalk *host = run->host;
    const Object *object = write->object;
    if (!host || !g_str_equal(host->root->name, "main") || !object->origin ||
        object->space != SPACE_DEVICE || write->kind != ACCESS_WRITE)
        return false;
    for (guint i = 0; i < run->accesses->len; i++) {
        const Access *access = run->accesses->pdata[i];
        if (access->object == object && access->kind != ACCESS_WRITE)
            return false;
    }
    for (guint i = 0; i < host->events->len; i++)
        if (may_read(host->events->pdata[i], run, object))
            return false;
    return true;
}
