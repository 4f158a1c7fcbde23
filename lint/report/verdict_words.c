#include "lint/report/verdict_words.h"

const char *question_name(Question question) {
    return question == QUESTION_BOUNDS ? "bounds" : "races";
}

void append_verdict_counts(GString *out, const int counts[VERDICT_KIND_COUNT], bool with_zeros) {
    const char *separator = "";
    for (VerdictKind kind = 0; kind < VERDICT_KIND_COUNT; kind++) {
        if (counts[kind] > 0 || with_zeros) {
            g_string_append_printf(out, "%s%d %s", separator, counts[kind],
                                   verdict_kind_name(kind));
            separator = ", ";
        }
    }
}

void append_verdict(GString *out, Verdict verdict) {
    const VerdictGround *ground = verdict_ground(verdict);
    g_string_append(out, verdict_kind_name(verdict_kind(verdict)));
    if (ground)
        g_string_append_printf(out, " [%s]: %s", ground->name, ground->sentence);
}
