#include <errno.h>
#include <string.h>

#include "lint/cli/lint.h"
#include "lint/lsp/lsp.h"
#include "rules/registry.h"

static void list_rules(void) {
    int width = 0;
    for (int i = 0; i < rule_count; i++)
        width = MAX(width, (int)strlen(rule_registry[i].rule->name));
    for (int i = 0; i < rule_count; i++) {
        const Rule *rule = rule_registry[i].rule;
        printf("%-*s  %s%s", width, rule->name, rule->summary,
               rule->is_off_by_default ? " (off by default)" : "");
        if (rule->group)
            printf(" (in the group %s)", rule->group);
        putchar('\n');
    }
}

static Status explain(const char *name) {
    int index = rule_index(name);
    if (index < 0)
        return cli_fail("unknown rule '%s' (see --list-rules)", name);
    fputs(rule_registry[index].page, stdout);
    return STATUS_CLEAN;
}

static int act(const Options *options) {
    switch (options->action) {
    case ACTION_LINT:
        return cli_lint(options);
    case ACTION_EXPLAIN:
        return explain(options->rule);
    case ACTION_SERVE:
        return lsp_serve(&options->request, options->client);
    case ACTION_HELP:
        options_print_help(stdout);
        break;
    case ACTION_VERSION:
        puts("cudalint " CUDALINT_VERSION);
        break;
    case ACTION_LIST_RULES:
        list_rules();
        break;
    }
    return STATUS_CLEAN;
}

int main(int argc, char **argv) {
    Arena *arena = arena_new();
    Options options;
    g_autoptr(GError) error = NULL;
    int status = options_parse(arena, (const char *const *)argv + (argc > 0), &options, &error)
                     ? act(&options)
                     : (int)cli_fail("%s", error->message);
    arena_free(arena);
    // A report that a full disk cut short must not pass for a whole one.
    if (fflush(stdout) != 0 || ferror(stdout))
        return cli_fail("cannot write the output: %s", g_strerror(errno));
    return status;
}
