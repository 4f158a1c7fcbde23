// Which of the ledger's kernels and launches are in the IR, and why the others are not.
#include "lint/front/lower/lowering.h"

static bool is_own(const Lowering *l, const Site *site) {
    return site->span.file == l->unit->file || l->account->ledger->sought;
}

// A library's header wraps cudaLaunchKernel for callers that choose the kernel.
bool holds_wanted_site(Lowering *l, Span extent) {
    const GPtrArray *sites = sites_in(l->account->ledger, extent.file);
    for (guint i = 0; i < sites->len; i++) {
        const Site *site = sites->pdata[i];
        if (((site->kind == SITE_LAUNCH && !is_vendored_file(l, extent.file)) || is_own(l, site)) &&
            g_hash_table_contains(l->account->compiled, site) &&
            !(l->account->makes_up && site->is_settled) &&
            (starts_within(site->span, extent) ||
             (site->kind == SITE_KERNEL && starts_within(extent, site->span))))
            return true;
    }
    return false;
}

static Span place_of(Lowering *l, CXCursor cursor) {
    CXSourceLocation location = clang_getCursorLocation(cursor);
    return span_of_range(&l->source, clang_getRange(location, location));
}

void note_lowered_launch(Lowering *l, CXCursor start) {
    Span place = place_of(l, start);
    g_array_append_val(l->launch_places, place);
}

static bool is_lowered_launch(const Lowering *l, const Site *site) {
    for (guint i = 0; i < l->launch_places->len; i++)
        if (starts_within(g_array_index(l->launch_places, Span, i), site->span))
            return true;
    return false;
}

// An instance if there is one, else the template as it stands; or NULL.
static const Function *kernel_at(const Lowering *l, const Site *site) {
    const Function *found = NULL;
    for (guint i = 0; i < l->unit->functions->len && (!found || found->is_pattern); i++) {
        const Function *function = l->unit->functions->pdata[i];
        if (function->ir.is_kernel && function->ir.body &&
            starts_within(function->ir.span, site->span))
            found = function;
    }
    return found;
}

static const Function *innermost_around(const Lowering *l, Span span) {
    const Function *found = NULL;
    for (guint i = 0; i < l->unit->functions->len; i++) {
        const Function *function = l->unit->functions->pdata[i];
        if (function->ir.body && starts_within(span, function->ir.body->span) &&
            (!found || starts_before(found->ir.body->span, function->ir.body->span)))
            found = function;
    }
    return found;
}

typedef struct {
    Lowering *lowering;
    Span span;
} LaunchSearch;

static enum CXChildVisitResult find_launch(CXCursor cursor, CXCursor parent, void *data) {
    (void)parent;
    const LaunchSearch *search = data;
    return starts_launch(cursor) && starts_within(place_of(search->lowering, cursor), search->span)
               ? CXChildVisit_Break
               : CXChildVisit_Recurse;
}

// `if constexpr` discards it from each instance, or a macro drops its argument. Device code loses
// what its constants make dead.
static bool is_compiled_away(Lowering *l, const Site *site, const Function *around) {
    for (guint i = 0; i < l->unit->functions->len; i++) {
        const Function *function = l->unit->functions->pdata[i];
        if (function->ir.body && function->ir.is_host &&
            span_same_start(function->ir.body->span, around->ir.body->span) &&
            clang_visitChildren(function->cursor, find_launch, &(LaunchSearch){l, site->span}))
            return false;
    }
    return !around->ir.is_damaged;
}

static CXCursor template_around(Lowering *l, const Site *site) {
    for (guint i = 0; i < l->templates->len; i++) {
        CXCursor function = g_array_index(l->templates, CXCursor, i);
        Span extent = span_of_extent(&l->source, function);
        if (starts_within(site->span, extent) || starts_within(extent, site->span))
            return function;
    }
    return clang_getNullCursor();
}

// Damage has left its gap in the function, or for the whole file.
static bool has_gap(const Lowering *l, const Site *site) {
    Span around = {site->span.file, site->span.line, 1, site->span.end_line + 1, 0};
    for (guint i = 0; i < l->function_extents->len; i++) {
        Span extent = g_array_index(l->function_extents, FunctionExtent, i).span;
        if ((starts_within(site->span, extent) || starts_within(extent, site->span)) &&
            error_within(l->unit->gaps, extent))
            return true;
    }
    for (guint i = 0; i < l->unit->gaps->len; i++) {
        const IrGap *gap = l->unit->gaps->pdata[i];
        if (gap->span.file == around.file && g_str_has_prefix(gap->cause, "this file"))
            return true;
    }
    return error_within(l->unit->gaps, around);
}

static void explain(Lowering *l, Site *site, const char *cause, const char *cure) {
    site->cause = arena_strdup(l->account->ledger->arena, cause);
    site->cure = arena_strdup(l->account->ledger->arena, cure);
}

static void explain_template(Lowering *l, Site *site, CXCursor function) {
    const char *name = qualified_name(l->arena, function);
    const IrGap *error = error_within(l->errors, span_of_extent(&l->source, function));
    error = error && l->missing_header ? l->missing_header : error;
    if (error)
        explain(l, site, error->cause, error->cure);
    else
        explain(l, site,
                arena_printf(l->arena,
                             "nothing instantiates `%s`, and no instance of it could be made",
                             name),
                "name an instance under `instances` in .cudalint.yaml, as in `instances: "
                "['fill<float, 128>']`");
}

// A template that is lowered as it stands is whole only if all its device functions are.
static bool is_whole_pattern(const Function *function, GHashTable *seen) {
    if (!g_hash_table_add(seen, (void *)function))
        return true;
    for (guint i = 0; i < function->callees->len; i++)
        if (!is_whole_pattern(function->callees->pdata[i], seen))
            return false;
    return !function->is_pattern || !function->flaw;
}

static bool has_values_to_choose(Lowering *l, CXCursor function) {
    return has_child(function, CXCursor_NonTypeTemplateParameter) ||
           instances_in_settings(l, function, false)->len > 0;
}

// Nothing can include a program to instantiate its templates, so no build has such a one.
static bool is_dead_in_program(Lowering *l, const Site *site) {
    for (guint i = 0;
         site->span.file == l->unit->file && l->errors->len == 0 && i < l->unit->functions->len;
         i++) {
        const IrFunction *function = l->unit->functions->pdata[i];
        if (function->body && g_str_equal(function->name, "main"))
            return true;
    }
    return false;
}

static bool account_for(Lowering *l, Site *site, GArray *wanted) {
    bool is_kernel = site->kind == SITE_KERNEL;
    if (site->kind == SITE_BODY || (!is_kernel && is_lowered_launch(l, site)))
        return true;
    const Function *function = is_kernel ? kernel_at(l, site) : innermost_around(l, site->span);
    if (function && (is_kernel ? !function->is_pattern : is_compiled_away(l, site, function)))
        return true;
    site->is_own |= is_own(l, site) || function;
    if (!site->is_own)
        return false;
    CXCursor pattern = function && !is_kernel ? clang_getNullCursor() : template_around(l, site);
    bool is_whole = is_kernel && function && is_whole_pattern(function, arena_table(l->arena));
    if (!clang_Cursor_isNull(pattern)) {
        if (!is_whole || has_values_to_choose(l, pattern))
            g_array_append_vals(wanted,
                                &(WantedTemplate){pattern, !is_whole && is_own(l, site) &&
                                                               !is_dead_in_program(l, site)},
                                1);
        explain_template(l, site, pattern);
        if (!is_whole && is_dead_in_program(l, site)) {
            g_ptr_array_remove(l->unit->functions, (void *)function);
            return true;
        }
    } else if (function && !function->ir.is_damaged) {
        explain(l, site, "it is in a generic lambda that nothing instantiates",
                "give the lambda's parameters their types");
    } else if (site->kind == SITE_LAUNCH_CALL && !function) {
        return true; // a declaration
    } else {
        const IrGap *flaw = explain_damage(l, site->span);
        explain(l, site, flaw->cause, flaw->cure);
    }
    return is_whole || has_gap(l, site);
}

void account_for_sites(Lowering *l) {
    Account *account = l->account;
    account->settled = arena_list(account->arena);
    g_autoptr(GArray) wanted = g_array_new(false, false, sizeof(WantedTemplate));
    for (guint i = 0; i < account->ledger->sites->len; i++) {
        Site *site = account->ledger->sites->pdata[i];
        if (g_hash_table_contains(account->compiled, site) &&
            !((l->is_host_pass || account->makes_up) && site->is_settled) &&
            account_for(l, site, wanted))
            g_ptr_array_add(account->settled, site);
    }
    propose_trials(l, wanted);
}
