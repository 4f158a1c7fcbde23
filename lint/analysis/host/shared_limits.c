// A block's shared memory, static and dynamic together, against what it has opted in to.
#include "lint/analysis/host/launch_limits.h"

#include "lint/analysis/eval/function_summary.h"
#include "lint/analysis/host/opt_ins.h"

#include <inttypes.h>

typedef struct {
    Analysis *analysis;
    const Launch *launch;
    int64_t static_bytes;
    bool is_bounded; // the program's checks limit the dynamic bytes by number
    int64_t bytes;   // of the witness
    const char *sizes;
} SharedNeed;

static bool add_shared_variable(const IrExpr *expr, void *data) {
    if (expr->variable && expr->variable->storage == STORAGE_SHARED &&
        !g_ptr_array_find(data, expr->variable, NULL))
        g_ptr_array_add(data, expr->variable);
    return true;
}

static int64_t static_shared_bytes(Analysis *analysis, const IrFunction *kernel) {
    g_autoptr(GPtrArray) variables = g_ptr_array_new();
    const GPtrArray *functions = functions_reached(analysis, kernel);
    for (guint i = 0; i < functions->len; i++) {
        const IrFunction *function = functions->pdata[i];
        if ((function == kernel || !function->is_kernel) &&
            function_reach(analysis, function)->names_shared)
            visit_expressions(function->body, add_shared_variable, variables);
    }
    int64_t bytes = 0;
    for (guint i = 0; i < variables->len; i++) {
        const IrType *type = ((const IrVariable *)variables->pdata[i])->type;
        // The size of a library's storage depends on its version, and a broken type's is made up.
        bytes += type->library_name || !type->alignment ? 0 : type->size;
    }
    return bytes;
}

static bool is_free(const Term *term) {
    return !(term->traits & ~TRAITS_FREE & ~TRAIT_ADDRESS);
}

// Whether the dynamic bytes can pass `limit` while `condition` holds.
static bool find_need(SharedNeed *need, Term *limit, Term *condition) {
    Analysis *analysis = need->analysis;
    Terms *terms = analysis->terms;
    const Launch *launch = need->launch;
    Term *bytes = launch->shared_bytes, *is_over = term_lt(terms, limit, bytes);
    Term *all = term_and(terms, term_and(terms, is_over, condition), launch->path);
    if (term_is_true(is_over) && term_is_true(condition)) {
        need->bytes = bytes->low;
        return true;
    }
    Model model;
    if (!is_free(all) || SOLVE(analysis->solver, &model, all) != ANSWER_YES)
        return false;
    solver_minimize(analysis->solver, all, bytes, &model);
    need->bytes = model_value(&model, bytes);
    need->sizes = sizes_in(analysis, &model, bytes);
    return true;
}

static bool has_only_sizes_of(Terms *terms, Term *term, Term *bytes) {
    g_autoptr(GPtrArray) symbols = term_symbols(terms, term, TRAITS_ANY);
    for (guint i = 0; i < symbols->len; i++)
        if (!term_contains(terms, bytes, symbols->pdata[i]))
            return false;
    return true;
}

// A size that nothing bounds is expected only as far as the code goes on without an opt-in.
static Term *is_expected(const SharedNeed *need, int64_t most_unbounded) {
    Terms *terms = need->analysis->terms;
    Term *bytes = need->launch->shared_bytes;
    return need->is_bounded || bytes->low > most_unbounded
               ? terms->one
               : term_le(terms, bytes, term_constant(terms, most_unbounded));
}

static const char *amount_text(const SharedNeed *need) {
    Arena *arena = need->analysis->arena;
    return need->static_bytes
               ? arena_printf(
                     arena, "%" PRId64 " bytes of dynamic shared memory and %" PRId64 " of static",
                     need->bytes, need->static_bytes)
               : arena_printf(arena, "%" PRId64 " bytes of shared memory", need->bytes);
}

// `opted` is what the opt-in comes to where `condition` holds.
static const char *opt_in_fault(SharedNeed *need, Term *opted, Term *condition) {
    Analysis *analysis = need->analysis;
    Terms *terms = analysis->terms;
    const Launch *launch = need->launch;
    // A test of anything but the size may be one that lets the opt-in happen only once.
    if (!has_only_sizes_of(terms, opted->kind == TERM_CHOICE ? opted->args[0] : opted,
                           launch->shared_bytes))
        return NULL;
    if (opted->kind == TERM_CHOICE) {
        const char *fault =
            opt_in_fault(need, opted->args[1], term_and(terms, condition, opted->args[0]));
        return fault ? fault
                     : opt_in_fault(need, opted->args[2],
                                    term_and(terms, condition, term_not(terms, opted->args[0])));
    }
    int arch = analysis->options->targets[0];
    int64_t plain = arch_limits(arch)->shared_bytes;
    if (opted->high >= 0) {
        Term *expected = is_expected(need, term_is_constant(opted) ? opted->value : INT32_MAX);
        return find_need(need, opted, term_and(terms, condition, expected))
                   ? arena_printf(analysis->arena,
                                  "asks for more dynamic shared memory than it has opted in to")
                   : NULL;
    }
    bool is_untouched = term_is_constant(launch->opted_bytes);
    int64_t room = plain - need->static_bytes;
    if (!find_need(need, term_constant(terms, room),
                   term_and(terms, condition, is_expected(need, is_untouched ? room : plain))) ||
        (is_untouched && may_opt_in_elsewhere(analysis, launch->kernel, ATTRIBUTE_SHARED_BYTES) &&
         presume(analysis, PRESUMED_OPTED_IN, launch->span)))
        return NULL;
    return arena_printf(analysis->arena, "asks for %s, but sm_%d allows %" PRId64 "%s",
                        amount_text(need), arch, plain,
                        arch_shared_ceiling(arch) > plain ? " without cudaFuncSetAttribute" : "");
}

// The host may choose by the device that it finds, so the roomiest target decides; 0 for any.
static int roomiest_target(const Analysis *analysis) {
    const AnalysisOptions *options = analysis->options;
    int best = options->targets[0];
    for (int i = 1; i < options->target_count; i++)
        if (arch_shared_ceiling(options->targets[i]) > arch_shared_ceiling(best))
            best = options->targets[i];
    return analysis->unit->is_arch_open ? 0 : best;
}

// A test of the device, or of the opt-in's result, may keep the launch from a GPU that is too
// small.
static const char *ceiling_fault(SharedNeed *need) {
    Analysis *analysis = need->analysis;
    int arch = roomiest_target(analysis);
    // Code for an older target is compiled again for whatever GPU grants its opt-in.
    if (arch_shared_ceiling(arch) == arch_limits(arch)->shared_bytes &&
        need->launch->opted_bytes->high >= 0)
        arch = 0;
    int64_t ceiling = arch_shared_ceiling(arch), room = ceiling - need->static_bytes;
    if ((need->launch->path->traits & TRAIT_OPAQUE) ||
        !find_need(need, term_constant(analysis->terms, room), is_expected(need, room)))
        return NULL;
    return arch ? arena_printf(analysis->arena, "asks for %s, but sm_%d allows %" PRId64 " at most",
                               amount_text(need), arch, ceiling)
                : arena_printf(analysis->arena, "asks for %s, but no GPU allows over %" PRId64,
                               amount_text(need), ceiling);
}

// By a check of each size, or by a cap on the bytes. The range of a type is no such bound.
static bool is_bounded(Analysis *analysis, const Launch *launch) {
    enum { ANY_SIZE = 1 << 30, ANY_CAP = 1 << 19 };
    Terms *terms = analysis->terms;
    g_autoptr(GPtrArray) sizes = term_symbols(terms, launch->shared_bytes, TRAITS_FREE);
    // A witness needs both to be free.
    if (sizes->len == 0 || !is_free(launch->shared_bytes) || !is_free(launch->path))
        return sizes->len == 0;
    bool is_capped = SOLVE(analysis->solver, NULL,
                           term_lt(terms, term_constant(terms, ANY_CAP), launch->shared_bytes),
                           launch->path) == ANSWER_NO;
    for (guint i = 0; i < sizes->len; i++) {
        Term *size = sizes->pdata[i];
        if (size->high > 1 && size->high <= ANY_SIZE)
            return false;
        if (!is_capped &&
            SOLVE(analysis->solver, NULL, term_lt(terms, term_constant(terms, ANY_SIZE), size),
                  launch->path) != ANSWER_NO)
            return false;
    }
    return true;
}

Excess shared_excess(Analysis *analysis, const Launch *launch) {
    // Less than what the range of an `int` alone allows for a byte in each few hundred items.
    enum { ANY_SIZE = 1 << 22 };
    Terms *terms = analysis->terms;
    Term *bytes = launch->shared_bytes;
    // The compiler already refuses too much static memory alone.
    if (bytes->high <= 0)
        return (Excess){0};
    SharedNeed need = {.analysis = analysis,
                       .launch = launch,
                       .static_bytes = static_shared_bytes(analysis, launch->kernel),
                       .is_bounded = is_bounded(analysis, launch)};
    const char *fault = ceiling_fault(&need);
    if (fault)
        return (Excess){fault, LIMIT_CEILING, need.sizes};
    fault = opt_in_fault(&need, launch->opted_bytes, terms->one);
    return (Excess){fault, LIMIT_OPT_IN, need.sizes};
}
