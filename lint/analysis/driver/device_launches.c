#include "lint/analysis/driver/device_launches.h"

#include "lint/analysis/driver/kernel_walk.h"

// The launches stand in a walk of their own, whose root is the kernel.
void check_device_launches(Analysis *analysis, Checker *checker, const HostWalk *host,
                           const Launch *launch) {
    enum { DEEPEST_NESTING = 2 };
    KernelRun run = {.launch = launch, .host = host};
    Term *path;
    if (!launch->has_launches || launch->nesting >= DEEPEST_NESTING ||
        !scenario_choose(analysis, &run, (Scenario){0}, 0, &path))
        return;
    Arena *arena = run.arena = arena_new();
    HostWalk parent = host_walk_new(arena, launch->kernel);
    run.launches = parent.events;
    kernel_walk(analysis, &run, path);
    check_launches(checker, &parent);
    arena_free(arena);
}
