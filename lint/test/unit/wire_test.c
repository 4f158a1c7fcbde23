#include "lint/engine/workers/wire.h"

static void test_findings_survive(void) {
    Span span = {g_intern_string("/caf\xE9.cu"), 1, 2, 3, 4};
    Findings *sent = findings_new();
    Finding *full = findings_add(sent, "rule", span, "not UTF-8: \xFF");
    full->label = "";
    finding_add_note(sent, full, (Span){0}, "nowhere");
    finding_add_note(sent, full, span, "here");
    finding_add_edit(sent, full, (Edit){span, NULL, "f", NULL});
    findings_add(sent, "other", span, "bare")->help = "cure";

    g_autoptr(GVariant) value = g_variant_ref_sink(wire_from_findings(sent));
    Findings *received = wire_to_findings(value);
    g_assert_cmpuint(received->items->len, ==, 2);
    const Finding *first = received->items->pdata[0];
    g_assert_cmpmem(&first->span, sizeof span, &span, sizeof span);
    g_assert_cmpstr(first->message, ==, full->message);
    g_assert_cmpstr(first->label, ==, "");
    g_assert_null(first->help);
    g_assert_null(first->notes->span.file);
    g_assert_cmpstr(first->notes->next->message, ==, "here");
    g_assert_null(first->fix->expected);
    g_assert_cmpstr(first->fix->replacement, ==, "f");
    const Finding *second = received->items->pdata[1];
    g_assert_cmpstr(second->rule, ==, "other");
    g_assert_cmpstr(second->help, ==, "cure");
    g_assert_null(second->notes);
    findings_free(sent);
    findings_free(received);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/wire/findings-survive", test_findings_survive);
    return g_test_run();
}
