#include "lint/engine/results/suppress.h"

#include <string.h>

#include "rules/registry.h"

#define IGNORE "cudalint: ignore[host-pointer]"

typedef struct {
    const char *name;
    const char *source; // a line with `@` has a host-pointer finding, and one with `$` its note
    const char *left;   // the lines of the findings that remain: `@` for those, `!` for dead ones
} Case;

static const Case cases[] = {
    {"same-line", "@ // " IGNORE " because\n@", "@2"},
    {"block-comment", "/* " IGNORE " */ @", ""},
    {"next-line", "// cudalint: ignore-next-line[host-pointer]\r\n@\r\n@", "@3"},
    {"next-line-after-long-comment", "/* cudalint:ignore-next-line[host-pointer]\n why */\n@", ""},
    {"file", BYTE_ORDER_MARK "@\n// caf\xe9 cudalint: ignore-file[host-pointer]\n@", ""},
    {"note", "$ // " IGNORE "\n@", ""},
    {"note-and-line", "$ // " IGNORE "\n@ // " IGNORE, ""},
    {"nolint", "@ // NOLINT(bugprone-x, host-pointer)\n// NOLINTNEXTLINE(host-pointer)\n@", ""},
    {"nolint-range", "@\n// NOLINTBEGIN(host-pointer)\n@\n// NOLINTEND(host-pointer)\n@", "@1@5"},
    {"other-tools", "@ // NOLINT\n@ // NOLINT(*)\nx // NOLINT(cert-err33-c)", "@1@2"},
    {"strings", "@ \"\\\" // " IGNORE "\"\n@ R\"x()\" // " IGNORE ")x\"", "@1@2"},
    {"after-quotes", "@ '\"' 1'000 // " IGNORE, ""},
    {"dead", "x // " IGNORE "\nx // NOLINT(host-pointer)", "!1!2"},
    {"wrong-line", "// " IGNORE "\n@", "@2!1"},
    {"misspelled-rule", "@ // cudalint: ignore[host-pionter]", "@1!1"},
    {"one-of-a-list-dead", "@ // cudalint: ignore[host-pointer, nothing]", "!1"},
    {"malformed", "@ // cudalint: ignore\nx // cudalint: ignore[host-pointer", "@1!1!2"},
    {"prose", "x // cudalint: a linter", ""},
    {"dead-but-suppressed", "x // cudalint: ignore[host-pointer, unused-suppression]", ""},
    {"conditional", "#ifdef A\n#define B\nx // " IGNORE "\n#endif\nx // " IGNORE, "!5"},
    {"include-guard", "#ifndef A\n#define A\nx // " IGNORE "\n#endif", "!3"},
};

static char *run(const char *source, const char *rule, bool is_rule_on) {
    const char *file = g_intern_static_string("/a.cu");
    g_autoptr(Sources) sources = sources_new();
    sources_set(sources, file, source, strlen(source));
    Findings *findings = findings_new();
    const char *note = strchr(source, '$');
    for (const char *at = source; (at = strchr(at, '@')); at++) {
        Finding *finding =
            findings_add(findings, rule, sources_place(sources, file, (size_t)(at - source)), "");
        if (note)
            finding_add_note(findings, finding,
                             sources_place(sources, file, (size_t)(note - source)), "");
    }
    bool *enabled = ARENA_ARRAY(findings->arena, bool, rule_count);
    for (int i = 0; i < rule_count; i++)
        enabled[i] = is_rule_on || strcmp(rule_registry[i].rule->name, "host-pointer") != 0;
    Suppressions *suppressions = suppressions_new(sources);
    suppressions_apply(suppressions, findings);
    suppressions_report_unused(suppressions, file, enabled, findings);
    suppressions_free(suppressions);

    GString *left = g_string_new("");
    for (guint i = 0; i < findings->items->len; i++) {
        const Finding *finding = findings->items->pdata[i];
        g_string_append_printf(left, "%c%d", strcmp(finding->rule, rule) == 0 ? '@' : '!',
                               finding->span.line);
    }
    findings_free(findings);
    return g_string_free(left, false);
}

static void test_case(const void *data) {
    const Case *test = data;
    g_autofree char *left = run(test->source, "host-pointer", true);
    g_assert_cmpstr(left, ==, test->left);
}

static void test_rule_that_is_off(void) {
    g_autofree char *left = run("x // " IGNORE, "host-pointer", false);
    g_assert_cmpstr(left, ==, "");
}

static void test_file_that_was_not_fully_checked(void) {
    g_autofree char *left = run("@\nx // " IGNORE, "incomplete-analysis", true);
    g_assert_cmpstr(left, ==, "@1");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/suppress/", cases[i].name, NULL);
        g_test_add_data_func(path, &cases[i], test_case);
    }
    g_test_add_func("/suppress/rule-that-is-off", test_rule_that_is_off);
    g_test_add_func("/suppress/not-fully-checked", test_file_that_was_not_fully_checked);
    return g_test_run();
}
