#include "lint/engine/workers/worker_tasks.h"

#include <string.h>

#include "lint/engine/link/symbols.h"
#include "lint/engine/workers/process_limits.h"
#include "lint/engine/workers/wire.h"
#include "lint/ir/codec.h"
#include "lint/ir/dump.h"
#include "rules/check.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FrontResult, front_result_free)

typedef struct {
    const Run *run;
    const Job *job;
    Linker *linker; // may be NULL
    Findings *findings;
    Coverage *coverage;
    bool calls_unseen_code;
} Check;

static FunctionRole role_of(void *context, const char *function_name) {
    const Check *check = context;
    return settings_role_of(check->job->project->settings, function_name);
}

static const IrFunction *find_function(void *context, const IrUnit *from, const char *identity) {
    Check *check = context;
    const IrFunction *found =
        check->linker ? linker_find_function(check->linker, from, identity) : NULL;
    check->calls_unseen_code |= !found;
    return found;
}

static const IrVariable *find_global(void *context, const IrUnit *from, const char *identity) {
    const Check *check = context;
    return check->linker ? linker_find_global(check->linker, from, identity) : NULL;
}

static bool is_called_elsewhere(void *context, const char *identity) {
    const Check *check = context;
    return check->linker && linker_is_needed(check->linker, identity);
}

static Check start_check(const Run *run, const Job *job, Linker *linker) {
    return (Check){.run = run,
                   .job = job,
                   .linker = linker,
                   .findings = findings_new(),
                   .coverage = coverage_new()};
}

// Code that tests __CUDA_ARCH__ comes in two variants, and each is judged by its own target alone.
static void check_unit(Check *check, const IrUnit *unit, const GArray *targets, int variant,
                       int variant_count) {
    AnalysisOptions options = {
        .targets = &g_array_index(targets, int, variant == 0 ? 0 : targets->len - 1),
        .target_count = variant_count == 1 ? (int)targets->len : 1,
        .per_thread_default_stream = check->job->flags->per_thread_default_stream,
        .budget = settings_budget(check->job->project->settings),
        .context = check,
        .role_of = role_of,
        .find_function = find_function,
        .find_global = find_global,
        .is_called_elsewhere = is_called_elsewhere,
    };
    memcpy(options.grid, check->run->request->grid, sizeof options.grid);
    memcpy(options.block, check->run->request->block, sizeof options.block);
    rules_check(unit, &options, check->job->project->enabled, check->findings, check->coverage);
}

static void end_check(Check *check, GVariantDict *reply) {
    g_variant_dict_insert_value(reply, "findings", wire_from_findings(check->findings));
    g_variant_dict_insert_value(reply, "coverage", wire_from_coverage(check->coverage));
    g_variant_dict_insert(reply, "calls_unseen_code", "b", check->calls_unseen_code);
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
    call->result = front_parse(call->run->tree, call->job->file, call->job->flags,
                               !call->run->request->no_cache, &call->error);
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
    g_variant_dict_insert(reply, "is_cuda", "b", parsed->is_cuda);
    return parsed;
}

static GVariant *encode_units(const FrontResult *parsed) {
    GVariantBuilder units = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_BYTESTRING_ARRAY);
    for (int i = 0; i < parsed->unit_count; i++) {
        g_autoptr(GBytes) bytes = ir_encode(parsed->units[i]);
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

GVariant *task_parse(const Run *run, const Job *job, GHashTable *cuda_entries) {
    GVariantDict reply = G_VARIANT_DICT_INIT(NULL);
    g_autoptr(FrontResult) parsed = parse(run, job, &reply);
    if (parsed) {
        g_variant_dict_insert_value(&reply, "units", encode_units(parsed));
        g_variant_dict_insert_value(
            &reply, "symbols", symbols_encode(parsed->units, parsed->unit_count, cuda_entries));
        g_variant_dict_insert_value(&reply, "targets",
                                    g_variant_new_fixed_array(G_VARIANT_TYPE_INT32,
                                                              parsed->targets->data,
                                                              parsed->targets->len, sizeof(int)));
        g_variant_dict_insert(&reply, "has_main", "b", defines_main(parsed->units[0]));
    }
    return g_variant_dict_end(&reply);
}

GVariant *task_check(const Run *run, const Job *job, Linker *linker) {
    linker_enter(linker, job, 0);
    const Job *device_job = linker_device_job(linker);
    int variant_count = (int)g_variant_n_children(device_job->units);
    Check check = start_check(run, job, linker);
    for (int variant = 0; variant < variant_count; variant++) {
        linker_enter(linker, job, variant);
        check_unit(&check, linker_root_unit(linker), device_job->targets, variant, variant_count);
    }
    GVariantDict reply = G_VARIANT_DICT_INIT(NULL);
    end_check(&check, &reply);
    return g_variant_dict_end(&reply);
}

GVariant *task_parse_and_check(const Run *run, const Job *job) {
    GVariantDict reply = G_VARIANT_DICT_INIT(NULL);
    g_autoptr(FrontResult) parsed = parse(run, job, &reply);
    if (parsed) {
        Check check = start_check(run, job, NULL);
        for (int i = 0; i < parsed->unit_count; i++)
            check_unit(&check, parsed->units[i], parsed->targets, i, parsed->unit_count);
        end_check(&check, &reply);
    }
    return g_variant_dict_end(&reply);
}

GVariant *task_dump(const Run *run, const Job *job) {
    GVariantDict reply = G_VARIANT_DICT_INIT(NULL);
    g_autoptr(FrontResult) parsed = parse(run, job, &reply);
    g_autoptr(GString) dump = g_string_new(NULL);
    for (int i = 0; parsed && i < parsed->unit_count; i++)
        ir_dump_unit(dump, parsed->units[i]);
    g_variant_dict_insert(&reply, "dump", "^ay", dump->str);
    return g_variant_dict_end(&reply);
}
