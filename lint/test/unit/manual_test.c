// Each call that the manual lists as modelled has a row in one of the tables.
#include "lint/cuda/algorithms.h"
#include "lint/cuda/calls.h"
#include "lint/cuda/device_order.h"
#include "lint/cuda/torch_api.h"

#include <glib.h>

static bool is_modelled(const char *name) {
    g_autofree char *in_torch = g_strconcat("at::", name, NULL);
    g_autofree char *in_native = g_strconcat("at::native::", name, NULL);
    g_autofree char *in_std = g_strconcat("std::", name, NULL);
    return call_model(name) || call_model(in_std) || sync_of_call(name) ||
           sync_of_instruction(name) || torch_intrinsic(name) || torch_intrinsic(in_native) ||
           torch_model(name)->effect != TORCH_OPERATION ||
           torch_class(in_torch) != TORCH_OTHER_CLASS || algorithm_next(name, NULL);
}

// The names in backquotes, in the table under a heading.
static void check_table(const char *page, const char *heading) {
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(page, &text, NULL, NULL));
    const char *section = strstr(text, heading);
    g_assert_nonnull(section);
    const char *table = strstr(section, "\n|");
    g_autofree char *rows = g_strndup(table, (gsize)(strstr(table, "|\n\n") - table));
    g_auto(GStrv) pieces = g_strsplit(rows, "`", -1);
    g_assert_cmpuint(g_strv_length(pieces), >, 10);
    for (guint i = 1; i < g_strv_length(pieces); i += 2)
        if (!is_modelled(pieces[i]))
            g_test_fail_printf("%s lists `%s`, which has no model", page, pieces[i]);
}

static void test_pytorch(void) {
    check_table("docs/pytorch.md", "## What is modelled");
}

static void test_runtime(void) {
    check_table("docs/streams.md", "## What the host waits for");
}

static void test_other_calls(void) {
    check_table("docs/libraries.md", "## Other calls");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/manual/pytorch", test_pytorch);
    g_test_add_func("/manual/runtime", test_runtime);
    g_test_add_func("/manual/other-calls", test_other_calls);
    return g_test_run();
}
