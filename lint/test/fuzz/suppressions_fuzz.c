// Any bytes as a source file: its directives, the suppressions from them, and the report of those.
#include <stdint.h>
#include <string.h>

#include "lint/engine/results/directives.h"
#include "lint/engine/results/suppress.h"
#include "lint/report/report.h"
#include "rules/registry.h"

static void check_directives(Text text) {
    Arena *arena = arena_new();
    const GPtrArray *directives = directives_scan(arena, text);
    for (guint i = 0; i < directives->len; i++) {
        const Directive *directive = directives->pdata[i];
        g_assert(directive->start < directive->end && directive->end <= directive->comment_end &&
                 directive->comment_end <= text.length);
        g_assert(!directive->rule || strlen(directive->rule) == directive->end - directive->start);
    }
    arena_free(arena);
}

static void check_report(const Findings *findings, Sources *sources) {
    g_autofree char *report = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&report, &length);
    report_findings(out, findings, sources, &(ReportOptions){.format = REPORT_TEXT});
    fclose(out);
    g_assert(g_utf8_validate_len(report, length, NULL));
    g_assert(!strpbrk(report, "\033\r") && !strstr(report, "##[") && !strstr(report, "\n::"));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    check_directives((Text){(const char *)data, size});

    const char *file = g_intern_static_string("/fuzz.cu");
    g_autoptr(Sources) sources = sources_new();
    sources_set(sources, file, (const char *)data, size);
    Findings *findings = findings_new();
    findings_add(findings, "host-pointer", (Span){file, 2, 3, 2, 9}, "a fault");
    bool *enabled = ARENA_ARRAY(findings->arena, bool, rule_count);
    memset(enabled, true, (size_t)rule_count);
    Suppressions *suppressions = suppressions_new(sources);
    suppressions_apply(suppressions, findings);
    suppressions_report_unused(suppressions, file, enabled, findings);
    suppressions_free(suppressions);
    check_report(findings, sources);
    findings_free(findings);
    return 0;
}
