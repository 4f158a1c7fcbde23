#include "rules/check.h"

#include "lint/analysis/driver/driver.h"
#include "rules/rule.h"

typedef struct {
    RuleContext context;
    const bool *enabled;
    Findings *findings;
    GPtrArray *candidates; // findings that every variant so far has shown
    GHashTable *blamed;    // "RULE SUBJECT" for each finding that stands
    GHashTable *reported;  // "RULE PLACE"
} Check;

static const Rule *rule_named(const char *name) {
    for (int i = 0; i < rule_count; i++)
        if (g_str_equal(rule_registry[i].rule->name, name))
            return rule_registry[i].rule;
    return NULL;
}

static bool is_enabled(const Check *check, const char *name) {
    for (int i = 0; i < rule_count; i++)
        if (g_str_equal(rule_registry[i].rule->name, name))
            return check->enabled[i];
    return false;
}

static bool is_explained(const Check *check, const Finding *finding, const GPtrArray *others) {
    const char *const *causes = rule_named(finding->rule)->yields_to;
    const void *subject = g_hash_table_lookup(check->context.subjects, finding);
    for (guint i = 0; causes && i < others->len; i++) {
        const Finding *other = others->pdata[i];
        const void *blamed = g_hash_table_lookup(check->context.subjects, other);
        if (g_strv_contains(causes, other->rule) && (!blamed || blamed == subject))
            return true;
    }
    for (; subject && causes && *causes; causes++) {
        g_autofree char *key = g_strdup_printf("%s %p", *causes, subject);
        if (g_hash_table_contains(check->blamed, key))
            return true;
    }
    return false;
}

// Runs one hook of every rule, and returns what they report. The caller frees the list.
static GPtrArray *run_rules(Check *check, size_t hook_offset) {
    RuleContext *context = &check->context;
    GPtrArray *all = context->findings->items, *found = g_ptr_array_new();
    guint first = all->len;
    for (int i = 0; i < rule_count; i++) {
        const Rule *rule = context->rule = rule_registry[i].rule;
        RuleHook hook = G_STRUCT_MEMBER(RuleHook, rule, hook_offset);
        if (hook && check->enabled[i] &&
            (!context->run || !context->run->is_at_limits || rule->tries_largest_sizes))
            hook(context);
    }
    for (guint i = first; i < all->len; i++)
        g_ptr_array_add(found, all->pdata[i]);
    return found;
}

static char *place_key(const char *rule, Span span) {
    return g_strdup_printf("%s %p %d %d", rule, (const void *)span.file, span.line, span.column);
}

static void keep(Check *check, const GPtrArray *found) {
    for (guint i = 0; i < found->len; i++) {
        const Finding *finding = found->pdata[i];
        if (is_explained(check, finding, found))
            continue;
        g_hash_table_add(check->blamed,
                         g_strdup_printf("%s %p", finding->rule,
                                         g_hash_table_lookup(check->context.subjects, finding)));
        if (g_hash_table_add(check->reported, place_key(finding->rule, finding->span)))
            findings_add_copy(check->findings, finding);
    }
}

void rules_drop_effects(Findings *findings) {
    GPtrArray *items = findings->items;
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < items->len; i++) {
        const Finding *finding = items->pdata[i];
        g_hash_table_add(places, place_key(finding->rule, finding->span));
    }
    guint kept = 0;
    for (guint i = 0; i < items->len; i++) {
        Finding *finding = items->pdata[i];
        // A fault that was moved to a caller is the kernel's own if its file shows it without that
        // caller.
        const Note *origin = finding->notes;
        g_autofree char *own = origin && origin->span.file != finding->span.file
                                   ? place_key(finding->rule, origin->span)
                                   : NULL;
        bool has_cause = own && g_hash_table_contains(places, own);
        for (const char *const *cause = rule_named(finding->rule)->yields_to; cause && *cause;
             cause++) {
            g_autofree char *key = place_key(*cause, finding->span);
            has_cause |= g_hash_table_contains(places, key);
        }
        if (!has_cause)
            items->pdata[kept++] = finding;
    }
    g_ptr_array_set_size(items, (gint)kept);
}

// What a further variant makes of a finding: the same, another of its subject, or NULL.
static Finding *confirm(const Check *check, const GPtrArray *findings, Finding *finding) {
    Finding *like = NULL;
    GHashTable *subjects = check->context.subjects;
    for (guint i = 0; i < findings->len; i++) {
        Finding *other = findings->pdata[i];
        if (!g_str_equal(other->rule, finding->rule))
            continue;
        if (span_same_start(other->span, finding->span))
            return finding;
        if (!like && g_hash_table_lookup(subjects, other) == g_hash_table_lookup(subjects, finding))
            like = other;
    }
    return like;
}

static bool kernel_walked(void *data, KernelRun *run, bool is_first_variant) {
    Check *check = data;
    check->context.run = run;
    g_autoptr(GPtrArray) found = run_rules(check, offsetof(Rule, check_kernel));
    check->context.run = NULL;
    for (guint i = 0; i < found->len; i++)
        move_to_caller(&check->context, found->pdata[i], run->launch->calls);
    if (is_first_variant)
        g_ptr_array_extend(check->candidates, found, NULL, NULL);
    for (guint i = check->candidates->len; i-- > 0;) {
        Finding *like = confirm(check, found, check->candidates->pdata[i]);
        // What showed only in a larger block may be due to its size, which was a guess.
        if (!like)
            g_ptr_array_remove_index(check->candidates, i);
        else if (run->is_block_assumed)
            check->candidates->pdata[i] = like;
    }
    return check->candidates->len > 0;
}

static void scenario_finished(void *data) {
    Check *check = data;
    keep(check, check->candidates);
    g_ptr_array_set_size(check->candidates, 0);
}

static void host_walked(void *data, const HostWalk *walk) {
    Check *check = data;
    check->context.host = walk;
    g_autoptr(GPtrArray) found = run_rules(check, offsetof(Rule, check_host));
    check->context.host = NULL;
    keep(check, found);
}

static void left_unchecked(void *data, const IrFunction *function, Span span, const char *why) {
    RuleContext *context = &((Check *)data)->context;
    if (!context->unchecked.function)
        context->unchecked = (Unchecked){function, span, why};
}

void rules_check(const IrUnit *unit, const AnalysisOptions *options, const bool *enabled,
                 Findings *findings, Coverage *coverage) {
    Analysis *analysis = analysis_new(unit, options, coverage);
    g_autoptr(GHashTable) blamed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) reported = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Check check = {.context = {.analysis = analysis,
                               .terms = analysis->terms,
                               .unit = unit,
                               .options = options,
                               .findings = findings_new(),
                               .subjects = arena_table(analysis->arena)},
                   .enabled = enabled,
                   .findings = findings,

                   .candidates = arena_list(analysis->arena),
                   .blamed = blamed,
                   .reported = reported};
    check.context.wants_uncertain_races = is_enabled(&check, "possible-race");
    analysis_run(analysis, &(Observer){&check, kernel_walked, scenario_finished, host_walked,
                                       left_unchecked});
    g_autoptr(GPtrArray) found = run_rules(&check, offsetof(Rule, check_unit));
    keep(&check, found);

    findings_free(check.context.findings);
    analysis_free(analysis);
}
