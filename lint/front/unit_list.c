#include "lint/front/unit_list.h"

#include "lint/front/lower/cursors.h"
#include "lint/front/lower/lower.h"
#include "lint/front/parse/library_instances.h"
#include "lint/front/parse/remedy.h"
#include "lint/front/parse/sides.h"
#include "lint/front/scan/inline_source.h"
#include "lint/front/trial_pass.h"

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
static bool may_hold_work(const UnitList *units, const Scan *scan, GHashTable *with_sites,
                          Inactive place) {
    const Directive *stretch = place.stretch;
    if (place.source->python && (stretch->holds & HOLDS_CODE) &&
        strstr(stretch->text ? stretch->text : "", INLINE_PROGRAM_MACRO))
        return true;
    if (search_is_lowered_library(scan->main->file, place.source->file) && !units->ledger->sought)
        return false;
    if ((stretch->holds & HOLDS_KERNEL_WORK) && !units->ledger->sought)
        return true;
    if (g_hash_table_contains(with_sites, stretch))
        return true;
    if (units->ledger->sought)
        return false;
    if (place.source != scan->main || units->list->len > 1 || scan_is_live(scan, stretch) ||
        spells_work(place.source))
        return false;
    bool is_cu = g_str_has_suffix(scan->main->file, ".cu");
    if (stretch->kind == DIRECTIVE_INCLUDE && (is_cu || !units->has_code) &&
        includes_kernels(units->base.search, place.source, stretch))
        return true;
    return is_cu && !units->has_code && (stretch->holds & HOLDS_CODE) && !stretch->is_in_function;
}

static void note_tested(FrontResult *result, const Directive *directive) {
    if (directive->kind != DIRECTIVE_IF && directive->kind != DIRECTIVE_ELIF)
        return;
    const char *cursor = directive->text;
    for (char *name; (name = lexer_next_name(&cursor)); g_free(name))
        g_hash_table_add(result->tested, (void *)g_intern_string(name));
}

// A header that is included twice is skipped the second time, and the scan does not see what a
// library's macros decide.
static bool is_compiled(const Pass *pass, const Source *source, const Directive *stretch) {
    if (source != pass->scan->main && !g_ptr_array_find(pass->record.included, source->file, NULL))
        return false;
    return !record_skips(pass->parsed, source, stretch) ||
           (scan_is_live(pass->scan, stretch) && record_is_read_again(&pass->record, source));
}

static Account open_account(UnitList *units, const Plan *plan, const Pass *pass) {
    Arena *arena = units->arena;
    Account account = {arena,
                       units->ledger,
                       arena_table(arena),
                       plan->flags->instances,
                       .tried = arena_name_table(arena),
                       .awaits_host_pass =
                           pass->errors.calls_device_function && sides_target_matters(plan, pass)};
    sites_add(units->ledger, pass->scan);
    const Site *last = NULL;
    bool has_last = false;
    for (guint i = 0; i < units->ledger->sites->len; i++) {
        Site *site = units->ledger->sites->pdata[i];
        if (!last || last->stretch != site->stretch)
            has_last = is_compiled(pass, site->source, site->stretch);
        last = site;
        site->was_compiled |= has_last;
        if (has_last)
            g_hash_table_add(account.compiled, site);
    }
    return account;
}

static void close_account(const Account *account) {
    for (guint i = 0; i < account->settled->len; i++)
        ((Site *)account->settled->pdata[i])->is_settled = true;
}

static void lower_again(Pass *fuller, const Plan *plan, int arch, Account *account, IrUnit **unit) {
    if (!fuller)
        return;
    g_clear_pointer(unit, ir_unit_free);
    *unit = lower_unit(fuller->parsed, plan->search->main_file, arch, account);
    pass_free(fuller);
}

// Each of these passes instantiates what the last lowering lacked.
static void add_instances(const Pass *pass, Plan *plan, int arch, Account *account, IrUnit **unit) {
    enum { TRIAL_ROUNDS = 3 };
    g_autoptr(GArray) made = g_array_new(false, false, sizeof(IrTrial));
    for (int round = 0; round < TRIAL_ROUNDS; round++)
        lower_again(trial_pass(account, pass, plan, made), plan, arch, account, unit);
    if (*unit && account->wants_library_bodies) {
        plan->reads_library_bodies = true;
        lower_again(pass_run(plan, NULL), plan, arch, account, unit);
    }
    for (guint i = 0; *unit && i < made->len; i++) {
        Arena *arena = (*unit)->arena;
        IrTrial *trial = arena_copy(arena, &g_array_index(made, IrTrial, i), sizeof(IrTrial));
        trial->instance = arena_strdup(arena, trial->instance);
        g_ptr_array_add((*unit)->trials, trial);
    }
    close_account(account);
}

// A template that could not be followed as it stands gives way to its instance.
static void drop_patterns(IrUnit *unit, const GPtrArray *sites) {
    for (guint i = unit->functions->len; i-- > 0;) {
        const IrFunction *function = unit->functions->pdata[i];
        for (guint s = 0; function->is_kernel && s < sites->len; s++) {
            const Site *site = sites->pdata[s];
            if (site->kind == SITE_KERNEL && starts_within(function->span, site->span)) {
                g_ptr_array_remove_index(unit->functions, i);
                break;
            }
        }
    }
}

// Instances with arguments that are made up get a unit of their own, since what goes wrong in them
// may be the fault of those arguments.
static IrUnit *lower_with_instances(UnitList *units, const Pass *pass, Plan *plan, int arch,
                                    IrUnit **made_up) {
    Account account = open_account(units, plan, pass);
    IrUnit *unit = lower_unit(pass->parsed, plan->search->main_file, arch, &account);
    lower_again(library_instances_pass(units->arena, unit, pass, plan), plan, arch, &account,
                &unit);
    add_instances(pass, plan, arch, &account, &unit);
    Plan other = *plan;
    account.makes_up = true;
    account.tried = arena_name_table(units->arena);
    add_instances(pass, &other, arch, &account, made_up);
    if (*made_up)
        drop_patterns(unit, account.settled);
    return unit;
}

static void note_pass(UnitList *units, const Pass *pass) {
    const GPtrArray *files = pass->record.included;
    for (guint i = 0; i < files->len; i++)
        if (!g_ptr_array_find(units->result->included, files->pdata[i], NULL))
            g_ptr_array_add(units->result->included, files->pdata[i]);
    g_autoptr(GHashTable) with_sites = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < units->ledger->sites->len; i++)
        g_hash_table_add(with_sites,
                         (void *)((const Site *)units->ledger->sites->pdata[i])->stretch);
    for (guint i = 0; i < pass->scan->sources->len; i++) {
        const Source *source = pass->scan->sources->pdata[i];
        for (int d = 0; d < source->directive_count; d++) {
            Inactive work = {source, &source->directives[d]};
            note_tested(units->result, work.stretch);
            if (scan_is_live(pass->scan, work.stretch) && source == pass->scan->main &&
                !g_hash_table_contains(with_sites, work.stretch))
                g_hash_table_add(units->compiled, (void *)work.stretch);
            if (!may_hold_work(units, pass->scan, with_sites, work))
                continue;
            if (is_compiled(pass, source, work.stretch)) {
                g_hash_table_add(units->compiled, (void *)work.stretch);
                units->has_work |= source == pass->scan->main;
            } else {
                g_array_append_val(units->inactive, work);
            }
        }
    }
}

static bool add_host_pass(UnitList *units, Plan plan, const Pass *device, IrUnit *unit,
                          GError **error) {
    if (!units->host || units->host_assumed != plan.dialect.assumed || plan.dialect.pretended ||
        plan.dialect.insisted) {
        pass_free(units->host);
        units->host_assumed = plan.dialect.assumed;
        units->host = sides_host_pass(units->arena, &plan, device, error);
        if (!units->host)
            return false;
    }
    Account account = open_account(units, &plan, units->host);
    note_pass(units, units->host);
    unit->host_pass = lower_host_pass(units->host->parsed, unit->file, unit->arch, &account);
    close_account(&account);
    return true;
}

void unit_add_target(TranslationUnit *tu, int arch) {
    GArray *targets = tu->targets;
    guint i = 0;
    while (i < targets->len && g_array_index(targets, int, i) < arch)
        i++;
    if (i == targets->len || g_array_index(targets, int, i) != arch)
        g_array_insert_val(targets, i, arch);
    tu->unit->arch = g_array_index(targets, int, 0);
}

// As flags: "-arch=sm_80 -DUSE_GPU=1".
static const char *describe_assumptions(Arena *arena, const Dialect *dialect) {
    g_autoptr(GString) text = g_string_new(NULL);
    bool is_given = false;
    for (guint i = 0; i < dialect->targets->len; i++)
        is_given |= g_array_index(dialect->targets, GpuTarget, i).arch == dialect->target.arch;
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
    for (guint i = 0; dialect->pretended && i < dialect->pretended->len; i++)
        g_string_append_printf(text, " %s", (const char *)dialect->pretended->pdata[i]);
    return arena_strdup(arena, g_strchug(text->str));
}

static TranslationUnit *describe_unit(const UnitList *units, const Plan *plan, IrUnit *unit) {
    unit->is_arch_open =
        toolkit_targets(units->arena, &plan->search->toolkit, plan->flags)->len == 0;
    TranslationUnit *tu = ARENA_NEW(unit->arena, TranslationUnit);
    *tu = (TranslationUnit){unit,
                            arena_adopt(unit->arena, g_array_new(false, false, sizeof(int)),
                                        (GDestroyNotify)g_array_unref),
                            flags_have_per_thread_stream(plan->flags),
                            describe_assumptions(unit->arena, &plan->dialect), false};
    unit_add_target(tu, unit->arch);
    return tu;
}

TranslationUnit *units_add_pass(UnitList *units, const Plan *plan, const Pass *pass,
                                GError **error) {
    int arch = plan->dialect.target.arch ? plan->dialect.target.arch
                                         : g_array_index(plan->dialect.targets, GpuTarget, 0).arch;
    Plan own = *plan;
    IrUnit *made_up = NULL, *unit = lower_with_instances(units, pass, &own, arch, &made_up);
    TranslationUnit *tu = describe_unit(units, plan, unit);
    if (made_up)
        g_ptr_array_add(units->made_up, describe_unit(units, plan, made_up));
    g_ptr_array_add(units->list, tu);
    note_pass(units, pass);
    units_note_stubs(units, pass, unit);
    bool matters = plan->dialect.language == LANGUAGE_CUDA && sides_target_matters(plan, pass);
    units->target_matters |= matters;
    if (matters && sides_need_host_pass(plan, pass, unit) &&
        !add_host_pass(units, own, pass, unit, error))
        return NULL;
    return tu;
}
