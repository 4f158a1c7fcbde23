#include "rules/check.h"

#include "lint/analysis/driver/driver.h"
#include "rules/support/made_up_instances.h"
#include "rules/support/tensor_wording.h"

// A finding that stands, and that later walks may find the effects of.
typedef struct {
    const Finding *finding;
    const IrFunction *kernel; // NULL for a finding of the host
} Blame;

typedef struct {
    RuleContext context;
    const bool *enabled;
    Findings *findings;
    const IrFunction *kernel; // of the scenario that is being walked
    GPtrArray *candidates;    // findings that every variant so far has shown
    GHashTable *blames;       // a list of Blame for each subject
    GHashTable *trails;       // of the findings that were kept
} Check;

static bool is_enabled(const Check *check, const char *name) {
    return check->enabled[rule_index(name)];
}

static const void *subject_of(const Check *check, const Finding *finding) {
    return g_hash_table_lookup(check->context.subjects, finding);
}

static bool lists(const char *const *names, const char *name) {
    return names && g_strv_contains(names, name);
}

static bool names_line_of(const Finding *finding, Span span) {
    for (const Note *note = finding->notes; note; note = note->next)
        if (note->span.file == span.file && note->span.line == span.line)
            return true;
    return finding->span.file == span.file && finding->span.line == span.line;
}

static bool explains(const Check *check, const Finding *cause, const Finding *finding) {
    const Rule *rule = rule_registry[rule_index(finding->rule)].rule;
    const void *blamed = subject_of(check, cause);
    if (blamed && blamed != subject_of(check, finding))
        return false;
    return lists(rule->yields_to, cause->rule) ||
           (lists(rule->overlaps, cause->rule) &&
            (names_line_of(cause, finding->span) || names_line_of(finding, cause->span)));
}

// A fault in one kernel explains none in another.
static const Finding *find_cause(const Check *check, const Finding *finding,
                                 const GPtrArray *others) {
    for (guint i = 0; i < others->len; i++)
        if (explains(check, others->pdata[i], finding))
            return others->pdata[i];
    const GPtrArray *blames = g_hash_table_lookup(check->blames, subject_of(check, finding));
    for (guint i = 0; blames && i < blames->len; i++) {
        const Blame *blame = blames->pdata[i];
        if ((!blame->kernel || !check->kernel || blame->kernel == check->kernel) &&
            explains(check, blame->finding, finding))
            return blame->finding;
    }
    return g_hash_table_lookup(check->context.repeats, finding);
}

// Runs one hook of every rule, and returns what they report. The caller frees the list.
static GPtrArray *run_rules(Check *check, size_t hook_offset) {
    RuleContext *context = &check->context;
    GPtrArray *all = context->findings->items, *found = g_ptr_array_new();
    guint first = all->len;
    for (int i = 0; i < rule_count; i++) {
        const Rule *rule = context->rule = rule_registry[i].rule;
        RuleHook hook = G_STRUCT_MEMBER(RuleHook, rule, hook_offset);
        context->first_of_hook = all->len;
        g_hash_table_remove_all(context->causes);
        if (hook && check->enabled[i] &&
            (!context->run || !context->run->is_at_limits || rule->tries_largest_sizes) &&
            (!context->run || !context->run->ordering.is_ragged || rule->tries_ragged_sizes))
            hook(context);
    }
    for (guint i = first; i < all->len; i++) {
        cure_for_tensor(all->pdata[i], g_hash_table_lookup(context->subjects, all->pdata[i]));
        g_ptr_array_add(found, all->pdata[i]);
    }
    return found;
}

static void blame(Check *check, const Finding *finding) {
    Arena *arena = check->context.analysis->arena;
    const void *subject = subject_of(check, finding);
    if (!subject)
        return;
    if (!g_hash_table_contains(check->blames, subject))
        g_hash_table_insert(check->blames, (void *)subject, arena_list(arena));
    g_ptr_array_add(g_hash_table_lookup(check->blames, subject),
                    arena_copy(arena, &(Blame){finding, check->kernel}, sizeof(Blame)));
}

// Effects are kept too, as such: a baseline may hide their cause, and not know them.
static void keep(Check *check, const GPtrArray *found) {
    for (guint i = 0; i < found->len; i++) {
        Finding *finding = found->pdata[i];
        const Finding *root = finding;
        for (const Finding *cause; (cause = find_cause(check, root, found));)
            root = cause;
        g_autofree char *place = finding_place(root->rule, root->span);
        if (root == finding)
            blame(check, finding);
        else
            finding->effect_of = text(&check->context, "%s", place);
        if (g_hash_table_add(check->trails, finding_trail(finding)))
            findings_add_copy(check->findings, finding);
    }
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
    check->kernel = run->launch->kernel;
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
    check->kernel = NULL;
}

// A place that goes wrong at the sizes that the code expects needs no odd ones.
static bool is_known_fault(const Check *check, const Finding *finding) {
    const GPtrArray *kept = check->findings->items;
    for (guint i = 0; i < kept->len; i++) {
        const Finding *other = kept->pdata[i];
        if (!g_str_equal(other->rule, finding->rule) && !finding_is_gap(other) &&
            !span_same_start(other->span, check->context.run->launch->span) &&
            (names_line_of(finding, other->span) || names_line_of(other, finding->span)))
            return true;
    }
    return false;
}

static void probe_walked(void *data, KernelRun *run) {
    Check *check = data;
    check->context.run = run;
    g_autoptr(GPtrArray) found = run_rules(check, offsetof(Rule, check_probe));
    for (guint i = found->len; i-- > 0;)
        if (is_known_fault(check, found->pdata[i]))
            g_ptr_array_remove_index(found, i);
    check->context.run = NULL;
    for (guint i = 0; i < found->len; i++)
        move_to_caller(&check->context, found->pdata[i], run->launch->calls);
    keep(check, found);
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
    g_ptr_array_add(
        context->unchecked,
        arena_copy(context->analysis->arena, &(Unchecked){function, span, why}, sizeof(Unchecked)));
}

void rules_check(const IrUnit *unit, const AnalysisOptions *options, const bool *enabled,
                 Findings *findings, Coverage *coverage) {
    guint first_finding = findings->items->len, first_place = coverage->places->len;
    Analysis *analysis = analysis_new(unit, options, coverage);
    g_autoptr(GHashTable) trails = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Check check = {.context = {.analysis = analysis,
                               .terms = analysis->terms,
                               .unit = unit,
                               .options = options,
                               .findings = findings_new(),
                               .subjects = arena_table(analysis->arena),
                               .repeats = arena_table(analysis->arena),
                               .causes = arena_table(analysis->arena),
                               .unchecked = arena_list(analysis->arena)},
                   .enabled = enabled,
                   .findings = findings,
                   .candidates = arena_list(analysis->arena),
                   .blames = arena_table(analysis->arena),
                   .trails = trails};
    check.context.wants_uncertain_races = is_enabled(&check, "possible-race");
    analysis_run(analysis,
                 &(Observer){&check, kernel_walked, scenario_finished, host_walked, left_unchecked,
                             is_enabled(&check, "unchecked-size") ? probe_walked : NULL});
    g_autoptr(GPtrArray) found = run_rules(&check, offsetof(Rule, check_unit));
    keep(&check, found);
    doubt_made_up_instances(unit, is_enabled(&check, "incomplete-analysis"), findings,
                            first_finding, coverage, first_place);

    findings_free(check.context.findings);
    analysis_free(analysis);
}
