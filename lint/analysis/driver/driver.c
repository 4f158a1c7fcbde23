#include "lint/analysis/driver/driver.h"
#include "lint/analysis/driver/caller_arguments.h"
#include "lint/analysis/driver/lasting_state.h"
#include "lint/analysis/driver/tally.h"

#include "lint/analysis/driver/contracts.h"
#include "lint/analysis/driver/launch_checks.h"
#include "lint/analysis/eval/function_summary.h"
#include "lint/analysis/models/models.h"
#include "lint/analysis/models/torch_walk.h"

enum { HOST_STEPS = 3000000, WORK_FOR_HOST_STEP = 4 };

// How much of the lasting state an entry point is given.
typedef enum { GIVE_ALL, GIVE_AS_CONSTRUCTED, GIVE_NONE } StateGiven;

typedef struct {
    Analysis *analysis;
    const Observer *observer;
    Checker *checker;
    StateGiven given;
    StateFound found;
    GPtrArray *roots_with_state;
    bool has_main;
} Driver;

static bool is_main(const IrFunction *function) {
    return g_str_equal(function->name, "main");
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
    driver->observer->host_walked(driver->observer->context, walk->host);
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
    Term **arguments = ARENA_ARRAY(arena, Term *, root->parameter_count);
    for (int i = 0; i < root->parameter_count; i++)
        arguments[i] =
            parameter_value(&walk, root->parameters[i],
                            is_main(root) ? TRAIT_INPUT : argument_traits(analysis, root, i));
    if (!is_main(root) && driver->given != GIVE_NONE)
        driver->found =
            set_up_lasting_state(&walk, root, arguments, driver->given == GIVE_AS_CONSTRUCTED);
    // The count has no name, which keeps it out of witnesses.
    if (is_main(root) && root->parameter_count)
        arguments[0] = argument_count ? term_constant(analysis->terms, argument_count)
                                      : unknown_value(analysis, root->parameters[0]->type,
                                                      TRAIT_INPUT, NULL, 0);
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
    g_autoptr(GHashTable) shape_uses = g_hash_table_new(NULL, NULL);
    for (int walks = 1; !try_root(driver, root, argument_count, shape_uses, walks < MOST_WALKS);
         walks++)
        continue;
}

static void walk_entry_point(Driver *driver, const IrFunction *root) {
    driver->given = GIVE_ALL;
    walk_root(driver, root, 0);
    if (driver->found != STATE_NONE)
        g_ptr_array_add(driver->roots_with_state, (void *)root);
    driver->given = GIVE_AS_CONSTRUCTED;
    if (driver->found == STATE_REPLACED)
        walk_root(driver, root, 0);
}

// The setters in sight make only one of a record's states, and a library's own calls are only
// some of those that it gets. So a launch that no walk got to is tried with less that is known.
static void walk_to_missed_launches(Driver *driver, const IrUnit *unit) {
    CheckedLaunches *checked = checked_launches(driver->checker);
    driver->given = GIVE_NONE;
    for (guint i = 0; i < driver->roots_with_state->len; i++)
        if (checked_launches_miss_among(
                checked, functions_reached(driver->analysis, driver->roots_with_state->pdata[i])))
            walk_root(driver, driver->roots_with_state->pdata[i], 0);
    for (guint i = 0; i < unit->functions->len && !driver->has_main; i++) {
        const IrFunction *function = unit->functions->pdata[i];
        if (function->is_host && !function->is_kernel && function->is_external &&
            checked_launches_miss_own(checked, function))
            walk_root(driver, function, 0);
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

static bool mark_variable(const IrExpr *expr, void *data) {
    const IrVariable **wanted = data;
    if (expr->variable == *wanted)
        *wanted = NULL;
    return *wanted;
}

static void walk_main(Driver *driver, const IrFunction *main) {
    driver->has_main = true;
    const IrVariable *unused = main->parameter_count ? main->parameters[0] : NULL;
    visit_expressions(main->body, mark_variable, &unused);
    // The run with no arguments has the program's default sizes.
    if (main->parameter_count && !unused)
        walk_root(driver, main, 1);
    walk_root(driver, main, 0);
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
            if (reach->uses_cuda || (round == 0 && reach->allocates && reach->calls_unseen) ||
                (round == 0 && !function->is_device && function->span.file == unit->file &&
                 is_given_device_state(analysis, function)))
                walk_entry_point(driver, function);
        }
    }
}

void analysis_run(Analysis *analysis, const Observer *observer) {
    const IrUnit *unit = analysis->unit;
    analysis->library = &model_library;
    Driver driver = {.analysis = analysis,
                     .observer = observer,
                     .checker = checker_new(analysis, observer),
                     .roots_with_state = arena_list(analysis->arena)};
    walk_roots(&driver, unit->host_pass ? unit->host_pass : unit);
    walk_to_missed_launches(&driver, unit->host_pass ? unit->host_pass : unit);
    check_unlaunched_kernels(driver.checker);
}
