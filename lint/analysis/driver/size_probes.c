#include "lint/analysis/driver/size_probes.h"

#include "lint/analysis/driver/kernel_walk.h"
#include "lint/analysis/driver/walk_dump.h"
#include "lint/analysis/kernel/alignment_need.h"

// What unseen code has stored may be a property of the device, so only its arguments count.
static void add_unknowns(Analysis *analysis, Term *term, GPtrArray *sizes) {
    g_autoptr(GPtrArray) unknowns = term_symbols(analysis->terms, term, SIZE_TRAITS);
    for (guint i = 0; i < unknowns->len; i++) {
        Term *size = unknowns->pdata[i];
        if (!(size->traits & ~(TRAITS_FREE | TRAIT_OPAQUE)) && size->high > UINT8_MAX &&
            (!(size->traits & TRAIT_OPAQUE) || size->symbol->name) &&
            !g_ptr_array_find(sizes, size, NULL))
            g_ptr_array_add(sizes, size);
    }
}

// An unknown that is only a lower limit is where a range starts, and no size.
static void add_bounds(Analysis *analysis, Term *guard, GPtrArray *sizes) {
    for (int i = 0; i < term_conjunct_count(guard); i++) {
        const Term *test = term_conjunct(guard, i);
        Term *sum = test->kind == TERM_AT_MOST_ZERO && (test->traits & TRAITS_VARYING)
                        ? test->args[0]
                        : analysis->terms->zero;
        for (int j = 0; j < term_part_count(sum); j++)
            if (term_factor(sum, j) < 0)
                add_unknowns(analysis, term_part(sum, j), sizes);
    }
}

bool add_sizes_to_probe(Analysis *analysis, const KernelRun *run, GPtrArray *sizes) {
    bool has_any = run->barriers->len;
    for (guint i = 0; i < run->barriers->len; i++)
        add_bounds(analysis, ((const Barrier *)run->barriers->pdata[i])->guard, sizes);
    for (guint i = 0; i < run->accesses->len; i++) {
        const Access *access = run->accesses->pdata[i];
        int64_t element = access->object->element_size;
        bool is_vector = element && alignment_needed(analysis->terms, run, i) > element;
        bool is_on_chip = space_is_on_chip(access->object->space);
        has_any |= is_vector || is_on_chip ||
                   (object_is_device_table(access->object) && !term_is_constant(access->offset));
        if (is_on_chip)
            add_bounds(analysis, access->guard, sizes);
        if (is_vector || (is_on_chip && access->object->variable))
            add_unknowns(analysis, access->offset, sizes);
    }
    for (int i = 0; i < run->launch->kernel->parameter_count; i++)
        if (term_contains(analysis->terms, run->launch->shared_bytes, run->launch->arguments[i]))
            add_unknowns(analysis, run->launch->arguments[i], sizes);
    return has_any;
}

int64_t walk_probes(Checker *checker, const HostWalk *host, Launch *launch, const GPtrArray *sizes,
                    bool takes_unseen) {
    // Odd, and on either side of the usual capacities and of a warp. In the last, the sizes that
    // dynamic shared memory is made for are smaller than the others.
    static const Scenario probes[] = {{.probe = 4099}, {.probe = 3}, {.probe = 259, .slope = 1}};
    Analysis *analysis = checker->analysis;
    int64_t steps = -analysis->solver->steps;
    for (size_t i = 0; i < G_N_ELEMENTS(probes) - term_is_constant(launch->shared_bytes); i++) {
        KernelRun run = {.launch = launch, .host = host};
        Scenario scenario = probes[i];
        scenario.takes_unseen = takes_unseen && !scenario.slope;
        scenario.probed = sizes;
        Term *path;
        if (!scenario_choose(analysis, &run, scenario, 0, &path) || run.is_block_assumed)
            continue;
        run.arena = arena_new();
        KernelOutcome outcome = kernel_walk(analysis, &run, path);
        if (!outcome.unchecked && !run.ordering.needs_schedule)
            checker->observer->probe_walked(checker->observer->context, &run);
        dump_run(analysis, &run);
        arena_free(run.arena);
        steps += outcome.steps;
    }
    return steps + analysis->solver->steps;
}
