#include "lint/front/parse/sides.h"

#include "lint/front/parse/remedy.h"

#include <string.h>

static bool mentions_target(const Source *source) {
    return strstr(source->text, "__CUDA_ARCH") != NULL;
}

// As a value, or in a macro, whose uses the scan does not follow.
static bool uses_target_outside_conditions(const Source *source) {
    const Directive *last = source->directives + source->directive_count - 1;
    const Directive *before = source->directives;
    for (Lexer lexer = {source->text, 1}; *lexer.at;) {
        lexer_skip_blanks(&lexer);
        int line = lexer.line;
        if (!g_str_has_prefix(lexer_take(&lexer).text, "__CUDA_ARCH"))
            continue;
        while (before < last && before[1].line <= line)
            before++;
        if (line > before->end_line || before->kind == DIRECTIVE_DEFINE)
            return true;
    }
    return false;
}

bool sides_read_alike(const Scan *one, const Scan *other) {
    if (one->sources->len != other->sources->len)
        return false;
    for (guint i = 0; i < one->sources->len; i++) {
        const Source *source = one->sources->pdata[i];
        if (source == one->command_line)
            continue;
        if (source != other->sources->pdata[i] ||
            (mentions_target(source) && uses_target_outside_conditions(source)))
            return false;
        for (int d = 0; d < source->directive_count; d++)
            if (scan_is_live(one, &source->directives[d]) !=
                scan_is_live(other, &source->directives[d]))
                return false;
    }
    return true;
}

bool sides_target_matters(const Plan *plan, const Pass *device) {
    for (guint i = 0; i < device->record.included->len; i++)
        if (mentions_target(
                source_tree_read(plan->search->sources, device->record.included->pdata[i])))
            return true;
    return mentions_target(device->scan->main);
}

static bool overlaps_host_function(const IrUnit *unit, const char *file, int first, int last) {
    for (guint i = 0; i < unit->functions->len; i++) {
        const IrFunction *function = unit->functions->pdata[i];
        if (function->is_host && function->body && function->span.file == file &&
            function->span.line <= last && first <= function->body->span.end_line)
            return true;
    }
    return false;
}

static bool differs(const Scan *device, const Scan *host, const Directive *directive) {
    return g_hash_table_contains(device->live, directive) !=
           g_hash_table_contains(host->live, directive);
}

// Looks at each stretch that only one side compiles, and adds the macros that it sets to `macros`.
static bool has_one_sided_host_code(const Scan *device, const Scan *host, const Source *source,
                                    const IrUnit *unit, GHashTable *macros) {
    const Directive *end = source->directives + source->directive_count;
    for (const Directive *at = source->directives; at < end; at++) {
        const Directive *first = at;
        unsigned holds = 0;
        for (; at < end && differs(device, host, at); at++) {
            holds |= at->holds;
            if (at->name)
                g_hash_table_add(macros, (void *)at->name);
        }
        if (at == end)
            at--;
        if (!(holds & HOLDS_CODE))
            continue;
        bool is_device_only =
            (holds & HOLDS_DEVICE_CODE) && !(holds & (HOLDS_HOST_MARK | HOLDS_LAUNCH));
        // Class templates with no function in them, as kernels use to pick types for a target.
        is_device_only |= (holds & HOLDS_TEMPLATE) && !(holds & HOLDS_PARENS);
        if (first->is_in_function
                ? overlaps_host_function(unit, source->file, first->line, at->line)
                : !is_device_only)
            return true;
    }
    return false;
}

static void add_dependent_macros(const Scan *scan, GHashTable *macros) {
    for (guint i = 0; i < scan->events->len; i++) {
        const Directive *directive = ((const ScanEvent *)scan->events->pdata[i])->directive;
        const char *cursor = directive->kind == DIRECTIVE_DEFINE ? directive->text : "";
        for (char *name; (name = lexer_next_name(&cursor)); g_free(name))
            if (g_hash_table_contains(macros, name))
                g_hash_table_add(macros, (void *)directive->name);
    }
}

static bool host_code_differs(const Pass *device, const Scan *host, const IrUnit *unit) {
    g_autoptr(GHashTable) macros = g_hash_table_new(g_str_hash, g_str_equal);
    const Scan *scans[] = {device->scan, host};
    for (size_t side = 0; side < G_N_ELEMENTS(scans); side++)
        for (guint i = 0; i < scans[side]->sources->len; i++) {
            const Source *source = scans[side]->sources->pdata[i];
            // Such a library gives the same results on both sides.
            if (source != scans[side]->command_line &&
                !search_is_lowered_library(host->main->file, source->file) &&
                has_one_sided_host_code(device->scan, host, source, unit, macros))
                return true;
        }
    add_dependent_macros(device->scan, macros);
    for (guint i = 0; i < device->record.macro_uses->len; i++) {
        const MacroUse *use = device->record.macro_uses->pdata[i];
        if (g_hash_table_contains(macros, use->name) &&
            overlaps_host_function(unit, use->file, use->line, use->line))
            return true;
    }
    return false;
}

bool sides_need_host_pass(const Plan *plan, const Pass *device, const IrUnit *unit) {
    // A macro may mark functions as `__device__` for the device alone. nvcc does not look into host
    // functions on that side.
    if (device->errors.calls_device_function)
        return true;
    // Both scans are predictions, so that they err alike.
    Arena *arena = device->arena;
    Pass predicted = *device;
    predicted.scan =
        scan_new(arena, plan->search, &plan->dialect, device->scan->command_line, NULL);
    Dialect host_side = plan->dialect;
    host_side.target = (GpuTarget){0};
    return host_code_differs(&predicted, scan_predict(arena, plan->search, &host_side, plan->flags),
                             unit);
}

// NV_IF_TARGET(NV_IS_HOST, ...)
// Such a macro takes the side for which its header was read.
static bool asks_library_for_side(const Scan *scan) {
    static const char *const words[] = {"NV_IF_", "NV_DISPATCH", "_IS_DEVICE_CODE", "_IS_HOST_CODE",
                                        "PTX_ARCH"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (any_source_says(scan, words[i]))
            return true;
    return false;
}

// Layers of its own would cost as much as the device's, which is seconds for Thrust.
Pass *sides_host_pass(Arena *arena, Plan *plan, const Pass *device, GError **error) {
    Plan borrowing = *plan;
    borrowing.dialect.borrowed = plan->dialect.target;
    borrowing.dialect.target = plan->dialect.target = (GpuTarget){0};
    g_autoptr(Pass) pass = asks_library_for_side(device->scan) ? NULL : pass_run(&borrowing, NULL);
    if (!pass || pass->errors.count > device->errors.count ||
        pass->errors.directive_count > device->errors.directive_count ||
        pass->errors.host_call_count > device->errors.host_call_count)
        return remedy_best_pass(arena, plan, error);
    *plan = borrowing;
    return g_steal_pointer(&pass);
}
