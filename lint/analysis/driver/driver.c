#include "lint/analysis/driver/driver.h"
#include "lint/analysis/driver/caller_arguments.h"
#include "lint/analysis/driver/focus.h"
#include "lint/analysis/driver/lasting_state.h"
#include "lint/analysis/driver/state_changers.h"
#include "lint/analysis/driver/static_constructors.h"
#include "lint/analysis/driver/walk_dump.h"

#include "lint/analysis/driver/contracts.h"
#include "lint/analysis/driver/launch_checks.h"
#include "lint/analysis/eval/function_summary.h"
#include "lint/analysis/models/models.h"
#include "lint/analysis/models/torch_walk.h"

enum { HOST_STEPS = 3000000, WORK_FOR_HOST_STEP = 4 };

// How much of the lasting state an entry point is given. With none, the walk is a relaxed one.
typedef enum { GIVE_ALL, GIVE_AS_CONSTRUCTED, GIVE_NONE } StateGiven;

typedef struct {
    Analysis *analysis;
    const Observer *observer;
    Checker *checker;
    StateGiven given;
    StateFound found;
    Ledger *ledger;
    GPtrArray *entry_points, *constructors; // of IrFunction
    GHashTable *walked_alone;
} Driver;

static bool is_main(const IrFunction *function) {
    return g_str_equal(function->name, "main");
}

// Every share does this again, which counts against making more of them.
static void run_host_rules(Driver *driver, HostWalk *host) {
    const Analysis *analysis = driver->analysis;
    int64_t before = analysis->solver->steps + analysis->terms->rewrites;
    driver->observer->host_walked(driver->observer->context, host);
    analysis->options->share->host_work +=
        analysis->solver->steps + analysis->terms->rewrites - before;
}

static void judge_walk(Driver *driver, Walk *walk, Term **arguments) {
    const IrFunction *root = walk->host->root;
    if (walk_is_exhausted(walk))
        driver->observer->left_unchecked(driver->observer->context, root, root->span,
                                         "it is too large to follow to its end");
    if (driver->given != GIVE_NONE)
        check_launches(driver->checker, walk->host);
    else if (!check_missed_launches(driver->checker, walk->host))
        return;
    if (!is_main(root) && driver->given != GIVE_NONE && !driver->analysis->options->share->kernels)
        state_contract(driver->analysis, walk->host, arguments);
    dump_events(driver->analysis, walk->host);
    run_host_rules(driver, walk->host);
}

// Returns false, having judged nothing, if another walk would know the shapes of tensors better.
static bool try_root(Driver *driver, const IrFunction *root, int argument_count,
                     GHashTable *shape_uses, bool may_repeat) {
    Analysis *analysis = driver->analysis;
    Arena *arena = arena_new();
    HostWalk host = host_walk_new(arena, root);
    Walk walk;
    walk_init(&walk, analysis, arena, HOST_STEPS);
    Frame outside = {0};
    walk.frame = &outside;
    walk.host = &host;
    walk.shape_uses = shape_uses;
    walk.starts_at_main = is_main(root);
    walk.is_relaxed = driver->given == GIVE_NONE;
    for (guint i = 0; walk.starts_at_main && i < driver->constructors->len; i++)
        call_function(&walk, driver->constructors->pdata[i], NULL, 0, NULL, root->span);
    Term **arguments = ARENA_ARRAY(arena, Term *, root->parameter_count);
    for (int i = 0; i < root->parameter_count; i++)
        arguments[i] =
            parameter_value(&walk, root->parameters[i],
                            is_main(root) ? TRAIT_INPUT : argument_traits(analysis, root, i));
    if (!is_main(root) && driver->given != GIVE_NONE)
        driver->found =
            set_up_lasting_state(&walk, root, arguments, driver->given == GIVE_AS_CONSTRUCTED);
    if (is_main(root) && root->parameter_count) {
        arguments[0] = argument_count ? term_constant(analysis->terms, argument_count)
                                      : unknown_value(analysis, root->parameters[0]->type,
                                                      TRAIT_INPUT, NULL, 0);
        // It takes no name from the variables that hold it, which keeps it out of witnesses.
        g_hash_table_insert(analysis->names, arguments[0], NULL);
    }
    Term *result =
        root->result ? unknown_value(analysis, &type_pointer, TRAIT_OPAQUE, NULL, 0) : NULL;
    torch_enter(&walk, root, arguments, is_called_by_python_alone);
    call_function(&walk, root, arguments, root->parameter_count, result, root->span);
    analysis->options->share->host_work += WORK_FOR_HOST_STEP * walk.steps;
    bool is_done = !torch_leave(&walk) || !may_repeat || walk_is_long(&walk);
    if (is_done)
        judge_walk(driver, &walk, arguments);
    for (guint i = 0; i < host.allocations->len; i++)
        ((Object *)host.allocations->pdata[i])->calls = NULL;
    arena_free(arena);
    return is_done;
}

// With `argument_count`, main is run with just that many arguments.
static void walk_root(Driver *driver, const IrFunction *root, int argument_count) {
    enum { MOST_WALKS = 4 };
    if (driver->analysis->options->focuses_roots && !focus_is_reached_by(driver->analysis, root))
        return;
    g_autoptr(GHashTable) shape_uses = g_hash_table_new(NULL, NULL);
    for (int walks = 1; !try_root(driver, root, argument_count, shape_uses, walks < MOST_WALKS);
         walks++)
        continue;
}

static void walk_entry_point(Driver *driver, const IrFunction *root) {
    driver->given = root->is_device ? GIVE_NONE : GIVE_ALL;
    walk_root(driver, root, 0);
    g_ptr_array_add(driver->entry_points, (void *)root);
    driver->given = GIVE_AS_CONSTRUCTED;
    if (!root->is_device && driver->found == STATE_REPLACED)
        walk_root(driver, root, 0);
}

// if (cudaMalloc(&p, bytes) != cudaSuccess) fallback<<<1, 256>>>(q);
// A walk passes a launch by if it takes calls to succeed, skips the middle of a loop, or knows only
// one of a struct's states. So it is made again without those assumptions.
static void walk_relaxed(Driver *driver, const IrFunction *root) {
    StateGiven given = driver->given;
    driver->given = GIVE_NONE;
    if (g_hash_table_add(driver->walked_alone, (void *)root))
        walk_root(driver, root, 0);
    driver->given = given;
}

static void walk_to_open_launches(Driver *driver, const IrFunction *root) {
    if (ledger_is_open_among(driver->ledger, driver->analysis,
                             functions_reached(driver->analysis, root)))
        walk_relaxed(driver, root);
}

// The calls in sight are only some of those that an external function gets. Any other is reached
// from its callers, unless a walk has passed it over.
static void walk_from_outside(Driver *driver, const IrFunction *function, const LaunchSite *site,
                              GHashTable *seen) {
    Analysis *analysis = driver->analysis;
    if (!ledger_is_open(driver->ledger, site) || !g_hash_table_add(seen, (void *)function))
        return;
    const GPtrArray *callers = callers_in(analysis, function->unit, function);
    if (function->is_external || !callers ||
        g_hash_table_contains(analysis->passed_over, function)) {
        walk_relaxed(driver, function);
        return;
    }
    for (guint i = 0; i < callers->len; i++)
        walk_from_outside(driver, callers->pdata[i], site, seen);
}

static void walk_open_launches_alone(Driver *driver) {
    for (guint i = 0; i < driver->ledger->sites->len; i++) {
        const LaunchSite *site = driver->ledger->sites->pdata[i];
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
        if (site->function->is_host && !site->function->is_kernel)
            walk_from_outside(driver, site->function, site, seen);
    }
}

static bool is_reached_by_kernel(Analysis *analysis, const IrFunction *function) {
    for (guint i = 0; i < analysis->unit->functions->len; i++) {
        const IrFunction *kernel = analysis->unit->functions->pdata[i];
        if (kernel->is_kernel &&
            g_ptr_array_find((GPtrArray *)functions_reached(analysis, kernel), function, NULL))
            return true;
    }
    return false;
}

// What a walk with nothing assumed did not get to cannot run.
static void close_ledger(Driver *driver) {
    Coverage *coverage = driver->analysis->coverage;
    for (guint i = 0; i < driver->ledger->sites->len; i++) {
        const LaunchSite *site = driver->ledger->sites->pdata[i];
        if (!ledger_is_open(driver->ledger, site))
            continue;
        if ((site->function->is_host && !site->function->is_kernel) ||
            is_reached_by_kernel(driver->analysis, site->function))
            coverage_remark(coverage, coverage->launches, site->span, (Span){0},
                            site->function->is_host ? "no run gets here"
                                                    : "a shape that is not known");
        else
            driver->observer->left_unchecked(driver->observer->context, site->function, site->span,
                                             "no kernel that was checked reaches this launch");
    }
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

static void walk_main(Driver *driver, const IrFunction *main) {
    // The run with no arguments has the program's default sizes.
    if (main->parameter_count && function_names_variable(main, main->parameters[0]))
        walk_root(driver, main, 1);
    walk_root(driver, main, 0);
    walk_to_open_launches(driver, main);
    forget_initial_values(driver->analysis);
}

// Main first, then the functions that nobody here calls, then any that no walk got to.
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
            bool has_state = round == 0 && function->span.file == unit->file &&
                             is_given_device_state(analysis, function);
            if (has_state && function->is_device)
                has_state = !presume(analysis, PRESUMED_DEVICE_METHODS, function->span);
            if (reach->uses_cuda || (round == 0 && reach->allocates && reach->calls_unseen) ||
                has_state)
                walk_entry_point(driver, function);
        }
    }
}

void analysis_run(Analysis *analysis, const Observer *observer) {
    const IrUnit *unit = analysis->unit->host_pass ? analysis->unit->host_pass : analysis->unit;
    analysis->library = &model_library;
    analysis->is_never_changed = is_never_changed;
    Ledger *ledger = ledger_new(analysis->arena);
    Driver driver = {.analysis = analysis,
                     .observer = observer,
                     .checker = checker_new(analysis, observer, ledger),
                     .ledger = ledger,
                     .entry_points = arena_list(analysis->arena),
                     .constructors = static_constructors(analysis, unit),
                     .walked_alone = arena_table(analysis->arena)};
    for (guint i = 0; i < unit->functions->len; i++) {
        const IrFunction *function = unit->functions->pdata[i];
        if (function->body)
            ledger_list(ledger, analysis,
                        function_definition(analysis, function, !function->is_host));
    }
    for (guint i = 0; i < driver.constructors->len; i++)
        ledger_list(ledger, analysis, driver.constructors->pdata[i]);
    walk_roots(&driver, unit);
    for (guint i = 0; i < driver.entry_points->len; i++)
        walk_to_open_launches(&driver, driver.entry_points->pdata[i]);
    walk_open_launches_alone(&driver);
    check_unlaunched_kernels(driver.checker);
    if (!analysis->options->share->kernels)
        close_ledger(&driver);
}
