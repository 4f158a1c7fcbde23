#include "lint/front/reading_list.h"

#include "lint/front/lower/lower.h"
#include "lint/front/parse/library_instances.h"
#include "lint/front/parse/remedy.h"
#include "lint/front/parse/sides.h"

static bool includes_kernels(const Search *search, const Source *source, const Directive *include) {
    const char *text = include->text + strspn(include->text, " \t");
    g_autofree char *name = *text ? g_strndup(text + 1, strcspn(text + 1, "\">")) : NULL;
    const char *file = name ? search_find(search, source->file, name, *text == '"').file : NULL;
    return file && (source_tree_read(search->sources, file)->holds & HOLDS_KERNEL);
}

static bool spells_work(const Source *source) {
    for (int i = 0; i < source->directive_count; i++)
        if (source->directives[i].holds & HOLDS_KERNEL_WORK)
            return true;
    return false;
}

// Macros may spell the kernels, so in a file with nothing else, any inactive code may be some.
static bool may_hold_work(const Readings *readings, const Scan *scan, Inactive place) {
    const Directive *stretch = place.stretch;
    if (stretch->holds & HOLDS_KERNEL_WORK)
        return true;
    if (place.source != scan->main || readings->list->len > 1 || readings->has_code ||
        scan_is_live(scan, stretch) || spells_work(place.source))
        return false;
    return (stretch->kind == DIRECTIVE_INCLUDE &&
            includes_kernels(readings->base.search, place.source, stretch)) ||
           ((stretch->holds & HOLDS_CODE) && !stretch->is_in_function &&
            g_str_has_suffix(scan->main->file, ".cu"));
}

static void note_tested(FrontResult *result, const Directive *directive) {
    if (directive->kind != DIRECTIVE_IF && directive->kind != DIRECTIVE_ELIF)
        return;
    const char *cursor = directive->text;
    for (char *name; (name = lexer_next_name(&cursor)); g_free(name))
        g_hash_table_add(result->tested, (void *)g_intern_string(name));
}

static void note_pass(Readings *readings, const Pass *pass) {
    const GPtrArray *files = pass->record.included;
    for (guint i = 0; i < files->len; i++)
        if (!g_ptr_array_find(readings->result->included, files->pdata[i], NULL))
            g_ptr_array_add(readings->result->included, files->pdata[i]);
    for (guint i = 0; i < pass->scan->sources->len; i++) {
        const Source *source = pass->scan->sources->pdata[i];
        for (int d = 0; d < source->directive_count; d++) {
            Inactive work = {source, &source->directives[d]};
            note_tested(readings->result, work.stretch);
            if (scan_is_live(pass->scan, work.stretch) && source == pass->scan->main)
                g_hash_table_add(readings->compiled, (void *)work.stretch);
            if (!may_hold_work(readings, pass->scan, work))
                continue;
            if (scan_is_live(pass->scan, work.stretch) ||
                !record_skips(pass->parsed, source, work.stretch)) {
                g_hash_table_add(readings->compiled, (void *)work.stretch);
                readings->has_work |= source == pass->scan->main;
            } else {
                g_array_append_val(readings->inactive, work);
            }
        }
    }
}

static bool add_host_pass(Readings *readings, Plan plan, IrUnit *unit, GError **error) {
    if (!readings->host || readings->host_assumed != plan.dialect.assumed) {
        pass_free(readings->host);
        readings->host_assumed = plan.dialect.assumed;
        plan.dialect.target = (GpuTarget){0};
        readings->host = remedy_best_pass(readings->arena, &plan, error);
        if (!readings->host)
            return false;
        note_pass(readings, readings->host);
    }
    unit->host_pass = lower_host_pass(readings->host->parsed, unit->file, unit->arch);
    return true;
}

void reading_add_target(Reading *reading, int arch) {
    GArray *targets = reading->targets;
    guint i = 0;
    while (i < targets->len && g_array_index(targets, int, i) < arch)
        i++;
    if (i == targets->len || g_array_index(targets, int, i) != arch)
        g_array_insert_val(targets, i, arch);
    reading->unit->arch = g_array_index(targets, int, 0);
}

// As flags: "-arch=sm_80 -DUSE_GPU=1".
static const char *describe_assumptions(Arena *arena, const Dialect *dialect) {
    g_autoptr(GString) text = g_string_new(NULL);
    bool is_given = false;
    for (guint i = 0; i < dialect->targets->len; i++)
        is_given |= g_array_index(dialect->targets, GpuTarget, i).arch >= dialect->target.arch;
    if (!is_given)
        g_string_append_printf(text, " -arch=sm_%d%.1s", dialect->target.arch,
                               &dialect->target.suffix);
    for (guint i = 0; dialect->assumed && i < dialect->assumed->len; i++) {
        const char *macro = dialect->assumed->pdata[i];
        if (g_str_has_prefix(macro, "__CUDALINT_"))
            continue;
        if (!strchr(macro, '(') || strchr(macro, '=') < strchr(macro, '('))
            g_string_append_printf(text, " -D%.*s",
                                   (int)strlen(macro) - 2 * g_str_has_suffix(macro, "=1"), macro);
    }
    return arena_strdup(arena, g_strchug(text->str));
}

Reading *readings_add_pass(Readings *readings, const Plan *plan, const Pass *pass, GError **error) {
    int arch = plan->dialect.target.arch ? plan->dialect.target.arch
                                         : g_array_index(plan->dialect.targets, GpuTarget, 0).arch;
    IrUnit *unit = lower_unit(pass->parsed, plan->search->main_file, arch);
    Plan own = *plan;
    g_autoptr(Pass) fuller = library_instances_pass(readings->arena, unit, pass, &own);
    if (fuller) {
        ir_unit_free(unit);
        unit = lower_unit(fuller->parsed, plan->search->main_file, arch);
    }
    unit->is_arch_open =
        toolkit_targets(readings->arena, &plan->search->toolkit, plan->flags)->len == 0;
    Reading *reading = ARENA_NEW(unit->arena, Reading);
    *reading = (Reading){unit,
                         arena_adopt(unit->arena, g_array_new(false, false, sizeof(int)),
                                     (GDestroyNotify)g_array_unref),
                         flags_have_per_thread_stream(plan->flags),
                         describe_assumptions(unit->arena, &plan->dialect), false};
    reading_add_target(reading, arch);
    g_ptr_array_add(readings->list, reading);
    note_pass(readings, pass);
    bool matters = plan->dialect.language == LANGUAGE_CUDA && sides_target_matters(plan, pass);
    readings->target_matters |= matters;
    if (matters && sides_need_host_pass(plan, pass, unit) &&
        !add_host_pass(readings, own, unit, error))
        return NULL;
    return reading;
}
