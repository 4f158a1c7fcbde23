#include "lint/engine/workers/worker_tasks.h"
#include "lint/engine/workers/shares.h"
#include "lint/front/cache/layer.h"

#include <string.h>

#include "lint/engine/inputs/reading_budget.h"
#include "lint/engine/link/symbols.h"
#include "lint/engine/workers/process_limits.h"
#include "lint/engine/workers/wire.h"
#include "lint/front/premises.h"
#include "lint/ir/codec.h"
#include "lint/ir/dump.h"
#include "rules/check.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FrontResult, front_result_free)

typedef struct {
    const Run *run;
    const Job *job;
    Linker *linker;
    Findings *findings;
    Coverage *coverage;
} Check;

static FunctionRole role_of(void *context, const char *function_name) {
    const Check *check = context;
    return settings_role_of(check->job->project->settings, function_name);
}

static const IrFunction *find_function(void *context, const IrUnit *from, const char *identity) {
    return linker_find_function(((const Check *)context)->linker, from, identity);
}

static const IrVariable *find_global(void *context, const IrUnit *from, const char *identity) {
    return linker_find_global(((const Check *)context)->linker, from, identity);
}

static bool is_changed_unseen(void *context, const char *key, const char *name) {
    return linker_is_changed_unseen(((const Check *)context)->linker, key, name);
}

static bool find_callers(void *context, const char *identity, GPtrArray *units) {
    return linker_find_callers(((const Check *)context)->linker, identity, units);
}

static bool find_changers(void *context, const char *key, GPtrArray *units) {
    return linker_find_changers(((const Check *)context)->linker, key, units);
}

static Check start_check(const Run *run, const Job *job, Linker *linker) {
    return (Check){.run = run,
                   .job = job,
                   .linker = linker,
                   .findings = findings_new(),
                   .coverage = coverage_new()};
}

static void note_assumptions(Findings *findings, guint first, const TranslationUnit *tu) {
    for (guint i = first; *tu->assumptions && i < findings->items->len; i++)
        finding_add_note(
            findings, findings->items->pdata[i], (Span){0},
            arena_printf(findings->arena, "this code was read with `%s`", tu->assumptions));
}

static bool lies_in(Span span, const IrTrial *trial) {
    return span.file == trial->extent.file && span.line >= trial->extent.line &&
           span.line <= trial->extent.end_line;
}

static void name_trial_in(Coverage *coverage, const GPtrArray *remarks, guint first,
                          const IrTrial *trial) {
    for (guint i = first; i < remarks->len; i++) {
        Remark *remark = remarks->pdata[i];
        if (lies_in(remark->span, trial))
            remark->text =
                remarks == coverage->kernels
                    ? arena_strdup(coverage->arena, trial->instance)
                    : arena_printf(coverage->arena, "%s, in `%s`", remark->text, trial->instance);
    }
}

static void name_trial(Findings *findings, Finding *finding, const IrTrial *trial) {
    bool is_touched = lies_in(finding->span, trial);
    for (const Note *note = finding->notes; note; note = note->next)
        is_touched |= lies_in(note->span, trial);
    if (is_touched)
        finding_add_note(findings, finding, (Span){0},
                         arena_printf(findings->arena,
                                      "nothing instantiates this template, so `%s` was checked",
                                      trial->instance));
}

static void check_unit(Check *check, const IrUnit *unit, const TranslationUnit *tu, Share *share) {
    AnalysisOptions options = {
        .targets = &g_array_index(tu->targets, int, 0),
        .target_count = (int)tu->targets->len,
        .per_thread_default_stream = tu->per_thread_default_stream,
        .budget = settings_budget(check->job->project->settings),
        .share = share,
        .focus = job_is_focused(check->job) ? check->run->input_of : NULL,
        .focuses_roots = job_is_focused(check->job) && check->job->role == JOB_CONTEXT,
        .dump = check->run->request->dumps_walks ? stdout : NULL,
        .context = check,
        .role_of = role_of,
        .find_function = find_function,
        .find_global = find_global,
        .find_callers = find_callers,
        .find_changers = find_changers,
        .is_changed_unseen = is_changed_unseen,
    };
    memcpy(options.grid, check->run->request->grid, sizeof options.grid);
    memcpy(options.block, check->run->request->block, sizeof options.block);
    guint first = check->findings->items->len, first_kernel = check->coverage->kernels->len,
          first_launch = check->coverage->launches->len;
    rules_check(unit, &options, check->job->project->enabled, check->findings, check->coverage);
    note_assumptions(check->findings, first, tu);
    for (guint t = 0; t < unit->trials->len; t++) {
        for (guint i = first; i < check->findings->items->len; i++)
            name_trial(check->findings, check->findings->items->pdata[i], unit->trials->pdata[t]);
        name_trial_in(check->coverage, check->coverage->kernels, first_kernel,
                      unit->trials->pdata[t]);
        name_trial_in(check->coverage, check->coverage->launches, first_launch,
                      unit->trials->pdata[t]);
    }
}

static const Note *first_note_at_home(const Job *job, const Finding *finding) {
    const Note *note = finding->notes;
    while (note && !job_holds(job, note->span.file))
        note = note->next;
    return note;
}

// A file's findings must not depend on whether its callers are checked. So what goes wrong in
// another file, on the way from this one, is shown here.
static void bring_home(const Job *job, Findings *findings) {
    GHashTable *moved = arena_name_table(findings->arena);
    for (guint i = 0; i < findings->items->len; i++) {
        Finding *finding = findings->items->pdata[i];
        const Note *note = first_note_at_home(job, finding);
        if (!note || job_holds(job, finding->span.file))
            continue;
        if (!finding->effect_of)
            g_hash_table_insert(
                moved,
                arena_adopt(findings->arena, finding_place(finding->rule, finding->span), g_free),
                finding);
        finding_move(findings, finding, note->span, "this call leads to the fault here");
    }
    for (guint i = 0; i < findings->items->len; i++) {
        Finding *effect = findings->items->pdata[i];
        const Finding *cause =
            effect->effect_of ? g_hash_table_lookup(moved, effect->effect_of) : NULL;
        if (cause)
            effect->effect_of =
                arena_adopt(findings->arena, finding_place(cause->rule, cause->span), g_free);
    }
}

static void end_check(Check *check, GVariantDict *reply) {
    bring_home(check->job, check->findings);
    g_variant_dict_insert_value(reply, "findings", wire_from_findings(check->findings));
    g_variant_dict_insert_value(reply, "coverage", wire_from_coverage(check->coverage));
    g_variant_dict_insert(reply, "digest", "t", check->job->digest);
    g_variant_dict_insert_value(reply, "links", linker_premises(check->linker));
    findings_free(check->findings);
    coverage_free(check->coverage);
}

typedef struct {
    const Run *run;
    const Job *job;
    FrontResult *result;
    GError *error;
} Parse;

static void call_front(void *context) {
    Parse *call = context;
    call->result = front_parse_for(call->run->tree, call->job->file, call->job->flags,
                                   call->job->sought, !call->run->request->no_cache, &call->error);
}

// In order, and with a blank on both sides of each.
static char *joined_names(GHashTable *names) {
    g_autoptr(GList) list = g_list_sort(g_hash_table_get_keys(names), (GCompareFunc)strcmp);
    GString *text = g_string_new(" ");
    for (const GList *name = list; name; name = name->next)
        g_string_append_printf(text, "%s ", (const char *)name->data);
    return g_string_free(text, false);
}

static FrontResult *parse(const Run *run, const Job *job, GVariantDict *reply) {
    Parse call = {.run = run, .job = job};
    limits_run_shallow(call_front, &call);
    FrontResult *parsed = call.result;
    if (!parsed) {
        g_variant_dict_insert(reply, "error", "^ay", call.error->message);
        g_error_free(call.error);
        return NULL;
    }
    g_variant_dict_insert_value(
        reply, "included",
        parsed->included->len == 0
            ? g_variant_new_array(G_VARIANT_TYPE_BYTESTRING, NULL, 0)
            : g_variant_new_bytestring_array((const char *const *)parsed->included->pdata,
                                             parsed->included->len));
    g_autofree char *tested = joined_names(parsed->tested);
    g_variant_dict_insert(reply, "tested", "^ay", tested);
    g_variant_dict_insert(reply, "is_cuda", "b", parsed->is_cuda);
    return parsed;
}

static GVariant *encode_units(const GPtrArray *list) {
    GVariantBuilder units = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_BYTESTRING_ARRAY);
    for (guint i = 0; i < list->len; i++) {
        g_autoptr(GBytes) bytes = ir_encode(list->pdata[i]);
        g_variant_builder_add_value(
            &units, g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, bytes, TRUE));
    }
    return g_variant_builder_end(&units);
}

static bool defines_main(const IrUnit *unit) {
    for (guint i = 0; i < unit->functions->len; i++) {
        const IrFunction *function = unit->functions->pdata[i];
        if (function->body && strcmp(function->name, "main") == 0)
            return true;
    }
    return false;
}

static guint64 digest_of(GVariantDict *reply) {
    static const char *const keys[] = {"units", "readings", "included", "tested", "is_cuda"};
    guint64 parts[G_N_ELEMENTS(keys)];
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        g_autoptr(GVariant) value = g_variant_dict_lookup_value(reply, keys[i], NULL);
        parts[i] = layer_checksum(g_variant_get_data(value), g_variant_get_size(value));
    }
    return layer_checksum(parts, sizeof parts);
}

GVariant *task_parse(const Run *run, const Job *job) {
    GVariantDict reply = G_VARIANT_DICT_INIT(NULL);
    if (run->store)
        premises_start(run->tree);
    g_autoptr(FrontResult) parsed = parse(run, job, &reply);
    if (parsed) {
        g_autoptr(GPtrArray) units = g_ptr_array_new();
        for (guint i = 0; i < parsed->translation_units->len; i++)
            g_ptr_array_add(units, ((TranslationUnit *)parsed->translation_units->pdata[i])->unit);
        g_variant_dict_insert_value(&reply, "units", encode_units(units));
        g_variant_dict_insert_value(&reply, "symbols",
                                    symbols_encode((IrUnit **)units->pdata, (int)units->len));
        g_variant_dict_insert_value(&reply, "readings", wire_from_units(parsed->translation_units));
        g_variant_dict_insert_value(&reply, "settled_sites",
                                    wire_from_spans(parsed->settled_sites));
        g_variant_dict_insert_value(&reply, "open_sites", wire_from_spans(parsed->open_sites));
        g_variant_dict_insert(&reply, "has_main", "b", defines_main(units->pdata[0]));
        g_variant_dict_insert(&reply, "digest", "t", digest_of(&reply));
        g_variant_dict_insert(
            &reply, "weight", "t",
            budget_weight_of_parses(job->file, run->tree->parse_count, run->tree->parsed_bytes));
        GVariant *premises = run->store ? premises_finish(run->tree) : NULL;
        if (premises)
            g_variant_dict_insert_value(&reply, "premises", premises);
    }
    return g_variant_dict_end(&reply);
}

GVariant *task_check(const Run *run, const Job *job, Linker *linker, GVariant *given) {
    guint first = 0, rank = 0;
    g_autofree const char **kernels = NULL;
    if (given)
        g_variant_get(given, SHARE_FORMAT, &first, &rank, &kernels);
    g_autoptr(GPtrArray) deferred = g_ptr_array_new();
    Share share = {.kernels = rank ? kernels : NULL, .deferred = deferred};
    GVariantBuilder left = G_VARIANT_BUILDER_INIT((const GVariantType *)"a" SHARE_TYPE);
    Check check = start_check(run, job, linker);
    TranslationUnit tu;
    for (guint variant = first;
         (!given || variant == first) && linker_enter(linker, job, variant, &tu); variant++) {
        if (share_is_full(&share)) {
            shares_add_unit(&left, variant);
            continue;
        }
        check_unit(&check, linker_root_unit(linker), &tu, &share);
        shares_add_deferred(&left, variant, &share,
                            g_variant_get_size(job->units) / job->translation_units->len);
        g_ptr_array_set_size(deferred, 0);
    }
    GVariantDict reply = G_VARIANT_DICT_INIT(NULL);
    end_check(&check, &reply);
    g_variant_dict_insert(&reply, "share", "(uu)", first, rank);
    g_variant_dict_insert_value(&reply, "left", g_variant_builder_end(&left));
    return g_variant_dict_end(&reply);
}

GVariant *task_dump(const Run *run, const Job *job) {
    GVariantDict reply = G_VARIANT_DICT_INIT(NULL);
    g_autoptr(FrontResult) parsed = parse(run, job, &reply);
    g_autoptr(GString) dump = g_string_new(NULL);
    for (guint i = 0; parsed && i < parsed->translation_units->len; i++) {
        const TranslationUnit *tu = parsed->translation_units->pdata[i];
        if (parsed->translation_units->len > 1)
            g_string_append_printf(dump, "\nreading for sm_%d%s%s\n", tu->unit->arch,
                                   *tu->assumptions ? " with " : "", tu->assumptions);
        ir_dump_unit(dump, tu->unit);
    }
    g_variant_dict_insert(&reply, "dump", "^ay", dump->str);
    return g_variant_dict_end(&reply);
}
