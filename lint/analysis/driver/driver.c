#include "lint/analysis/driver/driver.h"
#include "lint/analysis/driver/tally.h"

#include "lint/analysis/driver/kernel_walk.h"
#include "lint/analysis/driver/launch_fingerprint.h"
#include "lint/analysis/eval/function_summary.h"
#include "lint/analysis/kernel/row_overrun.h"
#include "lint/analysis/models/models.h"

enum {
    HOST_STEPS = 3000000,
    STEPS_FOR_TERM = 3,
    // The instances and launches of one kernel's text share a budget. Past the first figure only
    // the first scenario of each is tried, and past the second, the text counts as checked.
    WORK_FOR_SCENARIOS = 200000,
    WORK_FOR_KERNEL = 1000000,
    // Kernels of other files are also checked with those files.
    WORK_FOR_OTHER_FILES = 1000000,
};

// What the first launch with some facts came to.
typedef struct {
    uint64_t fingerprint;
    GPtrArray *objects, *uses;
    bool is_fully_known;
    const char *shape;
} Precedent;

// What the instances of one kernel's text have in common.
typedef struct {
    int64_t work;
    int z3_calls;
    int64_t widest_block[3];
} Text;

typedef struct {
    Analysis *analysis;
    const Observer *observer;
    GHashTable *precedents;
    GHashTable *walked; // kernels
    GHashTable *texts;  // by where each stands
    Tally tally;
    int64_t work_for_other_files;
} Driver;

static Text *text_of(Driver *driver, const IrFunction *kernel) {
    g_autofree char *place = g_strdup_printf("%s:%d", kernel->span.file, kernel->span.line);
    const char *key = g_intern_string(place);
    Text *text = g_hash_table_lookup(driver->texts, key);
    if (!text)
        g_hash_table_insert(driver->texts, (void *)key,
                            text = ARENA_NEW(driver->analysis->arena, Text));
    return text;
}

static void walk_scenario(Driver *driver, const HostWalk *host, Launch *launch, Text *text,
                          Scenario scenario) {
    Analysis *analysis = driver->analysis;
    const Observer *observer = driver->observer;
    bool goes_on = true;
    for (int variant = 0; goes_on; variant++) {
        KernelRun run = {.launch = launch, .host = host};
        Term *path;
        if (!scenario_choose(analysis, &run, scenario, variant, &path))
            break;
        g_hash_table_add(driver->walked, (void *)launch->kernel);
        int64_t solver_steps = analysis->solver->steps;
        unsigned first_term = analysis->terms->next_id;
        run.arena = arena_new();
        KernelOutcome outcome = kernel_walk(analysis, &run, path);
        if (outcome.unchecked)
            observer->left_unchecked(observer->context, launch->kernel, outcome.unchecked_span,
                                     outcome.unchecked);
        if (!launch->uses && host) {
            launch->uses = kernel_uses(analysis, &run);
            launch->is_fully_known = !outcome.unchecked;
        }
        run_set_spill_aside(analysis, &run);
        goes_on = observer->kernel_walked(observer->context, &run, variant == 0);
        if (!run.is_at_limits)
            tally_run(&driver->tally, &run);
        if (!launch->shape)
            launch->shape =
                run.is_grid_assumed || run.is_block_assumed
                    ? "a shape that is not known"
                    : arena_printf(analysis->arena, "%s%s%s", run_shape_text(&run, run.arena),
                                   run.picked ? ", for " : "", run.picked ? run.picked : "");
        if (run.is_cut_short)
            observer->left_unchecked(observer->context, launch->kernel, launch->kernel->span,
                                     "it has too many accesses to compare in pairs");
        arena_free(run.arena);
        // Terms are kept to the end of the file, so they count too.
        int64_t work = outcome.steps + analysis->solver->steps - solver_steps +
                       STEPS_FOR_TERM * (int64_t)(analysis->terms->next_id - first_term);
        text->work += work;
        for (int axis = 0; axis < 3 && host; axis++)
            text->widest_block[axis] = MAX(text->widest_block[axis], run.block[axis]);
        driver->work_for_other_files += launch->kernel->unit != analysis->unit ? work : 0;
    }
    tally_finish_scenario(&driver->tally, goes_on);
    observer->scenario_finished(observer->context);
}

// Each text has its own calls of Z3, so that its findings do not depend on its neighbours.
static void walk_scenarios(Driver *driver, const HostWalk *host, Launch *launch) {
    Solver *solver = driver->analysis->solver;
    Text *text = text_of(driver, launch->kernel);
    int left_for_host = solver->z3_calls_left;
    solver->z3_calls_left = SOLVER_Z3_CALLS - text->z3_calls;
    for (Scenario scenario = 0; scenario < SCENARIO_COUNT; scenario++)
        if (scenario == SCENARIO_EQUAL || text->work < WORK_FOR_SCENARIOS)
            walk_scenario(driver, host, launch, text, scenario);
    text->z3_calls = SOLVER_Z3_CALLS - solver->z3_calls_left;
    solver->z3_calls_left = left_for_host;
}

static GPtrArray *uses_by_precedent(Analysis *analysis, const Precedent *precedent,
                                    GPtrArray *objects) {
    GPtrArray *uses = arena_list(analysis->arena);
    for (guint i = 0; i < precedent->uses->len; i++) {
        Use *use = arena_copy(analysis->arena, precedent->uses->pdata[i], sizeof(Use));
        guint index;
        if (g_ptr_array_find(precedent->objects, use->object, &index) && index < objects->len)
            use->object = objects->pdata[index];
        g_ptr_array_add(uses, use);
    }
    return uses;
}

// Another file's own check covers a launch there, unless this file says what its pointers are.
static bool is_left_to_its_file(const Driver *driver, const Launch *launch,
                                const GPtrArray *objects) {
    const IrUnit *unit = driver->analysis->unit;
    if (!launch->calls || launch->calls->callee->unit == unit ||
        launch->calls->callee->unit == unit->host_pass)
        return false;
    for (guint i = 0; i < objects->len; i++) {
        const Object *object = objects->pdata[i];
        if (object->space != SPACE_UNKNOWN &&
            !(object_is_local(object) && object->span.file == launch->span.file))
            return false;
    }
    return true;
}

static void count_checked(Driver *driver, const Launch *launch) {
    Coverage *coverage = driver->analysis->coverage;
    const IrFunction *kernel = launch->kernel;
    coverage_remark(coverage, coverage->kernels, kernel->span, kernel->span, kernel->name);
    if (launch->span.file)
        coverage_remark(coverage, coverage->launches, launch->span, kernel->span, launch->shape);
}

static void check_launch(Driver *driver, const HostWalk *host, Launch *launch) {
    Analysis *analysis = driver->analysis;
    uint64_t fingerprint = launch_fingerprint(analysis, launch);
    const Precedent *precedent = g_hash_table_lookup(driver->precedents, &fingerprint);
    bool has_had_enough = text_of(driver, launch->kernel)->work > WORK_FOR_KERNEL ||
                          (launch->kernel->unit != analysis->unit &&
                           driver->work_for_other_files > WORK_FOR_OTHER_FILES);
    if (precedent) {
        launch->uses = uses_by_precedent(analysis, precedent, launch->reachable);
        launch->is_fully_known = precedent->is_fully_known;
        launch->shape = precedent->shape;
    } else if (has_had_enough || is_left_to_its_file(driver, launch, launch->reachable) ||
               SOLVE(analysis->solver, NULL,
                     term_conjuncts_without(analysis->terms, launch->path,
                                            TRAIT_GUESS | TRAIT_OPAQUE)) == ANSWER_NO) {
        launch->uses = arena_list(analysis->arena);
        return;
    } else {
        walk_scenarios(driver, host, launch);
        if (!launch->uses) { // the host's own tests rule the launch out
            launch->uses = arena_list(analysis->arena);
            return;
        }
        Precedent *first = ARENA_NEW(analysis->arena, Precedent);
        *first = (Precedent){fingerprint, launch->reachable, launch->uses, launch->is_fully_known,
                             launch->shape};
        g_hash_table_insert(driver->precedents, &first->fingerprint, first);
    }
    count_checked(driver, launch);
}

static bool is_main(const IrFunction *function) {
    return g_str_equal(function->name, "main");
}

// `given` is the trait of its arguments. With `argument_count`, main is run with just that many
// arguments.
static void walk_root(Driver *driver, const IrFunction *root, Trait given, int argument_count) {
    Analysis *analysis = driver->analysis;
    Arena *arena = arena_new();
    HostWalk host = {.root = root,
                     .events = arena_list(arena),
                     .divisions = arena_list(arena),
                     .remainders = arena_list(arena),
                     .overflows = arena_list(arena),
                     .allocations = arena_list(arena),
                     .moves = arena_table(arena)};
    Walk walk;
    walk_init(&walk, analysis, arena, HOST_STEPS);
    Frame outside = {0};
    walk.frame = &outside;
    walk.host = &host;
    walk.starts_at_main = is_main(root);
    Term **arguments = ARENA_ARRAY(arena, Term *, root->parameter_count);
    for (int i = 0; i < root->parameter_count; i++)
        arguments[i] = parameter_value(&walk, root->parameters[i], given);
    // The count has no name, which keeps it out of witnesses.
    if (is_main(root) && root->parameter_count)
        arguments[0] = argument_count
                           ? term_constant(analysis->terms, argument_count)
                           : unknown_value(analysis, root->parameters[0]->type, given, NULL, 0);
    Term *result =
        root->result ? unknown_value(analysis, &type_pointer, TRAIT_OPAQUE, NULL, 0) : NULL;
    call_function(&walk, root, arguments, root->parameter_count, result, root->span);
    if (walk_is_exhausted(&walk))
        driver->observer->left_unchecked(driver->observer->context, root, root->span,
                                         "it is too large to follow to its end");
    for (guint i = 0; i < host.events->len; i++) {
        const Event *event = host.events->pdata[i];
        if (event->kind == EVENT_LAUNCH)
            check_launch(driver, &host, event->launch);
    }
    driver->observer->host_walked(driver->observer->context, &host);
    for (guint i = 0; i < host.allocations->len; i++)
        ((Object *)host.allocations->pdata[i])->calls = NULL;
    arena_free(arena);
}

static bool mark_called(const IrExpr *expr, void *data) {
    if (expr->kind == EXPR_CALL && expr->function)
        g_hash_table_add(data, expr->function);
    // Code that did not parse is presumed to call what it names.
    for (int i = 0; expr->kind == EXPR_OPAQUE && i < expr->operand_count; i++)
        if (expr->operands[i]->function)
            g_hash_table_add(data, expr->operands[i]->function);
    return true;
}

static bool mark_variable(const IrExpr *expr, void *data) {
    const IrVariable **wanted = data;
    if (expr->variable == *wanted)
        *wanted = NULL;
    return *wanted;
}

static void walk_main(Driver *driver, const IrFunction *main) {
    const IrVariable *unused = main->parameter_count ? main->parameters[0] : NULL;
    visit_expressions(main->body, mark_variable, &unused);
    // The run with no arguments has the program's default sizes.
    if (main->parameter_count && !unused)
        walk_root(driver, main, TRAIT_INPUT, 1);
    walk_root(driver, main, TRAIT_INPUT, 0);
    forget_initial_values(driver->analysis);
}

static bool is_called_elsewhere(const Analysis *analysis, const IrFunction *function) {
    const AnalysisOptions *options = analysis->options;
    return function->is_external && options->is_called_elsewhere &&
           options->is_called_elsewhere(options->context, function->identity);
}

// Main first, then the functions that nobody here calls, then any that no walk got to. Sizes
// may be picked only for a function with no caller in sight, since a caller has its own.
static void walk_roots(Driver *driver, const IrUnit *unit) {
    Analysis *analysis = driver->analysis;
    g_autoptr(GHashTable) called = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < unit->functions->len; i++) {
        const IrFunction *function = unit->functions->pdata[i];
        visit_expressions(function->body, mark_called, called);
        if (function->body && is_main(function))
            walk_main(driver, function);
    }
    for (int round = 0; round < 2; round++) {
        for (guint i = 0; i < unit->functions->len; i++) {
            const IrFunction *function = unit->functions->pdata[i];
            if (!function->body || !function->is_host || function->is_kernel ||
                g_hash_table_contains(analysis->entered, function) ||
                (round == 0 && g_hash_table_contains(called, function)))
                continue;
            const Reach *reach = function_reach(analysis, function);
            if (reach->uses_cuda || (round == 0 && reach->allocates && reach->calls_unseen))
                walk_root(driver, function,
                          round == 0 && !is_called_elsewhere(analysis, function) ? TRAIT_PARAMETER
                                                                                 : TRAIT_OPAQUE,
                          0);
        }
    }
}

void analysis_run(Analysis *analysis, const Observer *observer) {
    const IrUnit *unit = analysis->unit;
    analysis->library = &model_library;
    g_autoptr(GHashTable) precedents = g_hash_table_new(g_int64_hash, g_int64_equal);
    Driver driver = {analysis,
                     observer,
                     precedents,
                     arena_table(analysis->arena),
                     arena_table(analysis->arena),
                     tally_new(analysis),
                     0};
    walk_roots(&driver, unit->host_pass ? unit->host_pass : unit);
    for (guint i = 0; i < unit->functions->len; i++) {
        const IrFunction *kernel = unit->functions->pdata[i];
        if (!kernel->is_kernel || !kernel->body || g_hash_table_contains(driver.walked, kernel))
            continue;
        const Text *text = text_of(&driver, kernel);
        if (text->work > WORK_FOR_KERNEL)
            continue;
        Launch unseen = {.kernel = kernel, .path = analysis->terms->one};
        for (int axis = 0; axis < 3; axis++)
            unseen.widest_block[axis] = text->widest_block[axis];
        walk_scenarios(&driver, NULL, &unseen);
        count_checked(&driver, &unseen);
    }
}
