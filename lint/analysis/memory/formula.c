#include "lint/analysis/memory/formula.h"

#include <inttypes.h>

static bool append_sum(const Analysis *analysis, GString *text, Term *sum);

static bool append_operand(const Analysis *analysis, GString *text, Term *operand) {
    bool is_plain = term_is_constant(operand) || operand->kind == TERM_SYMBOL;
    g_string_append(text, is_plain ? "" : "(");
    bool is_told = append_sum(analysis, text, operand);
    g_string_append(text, is_plain ? "" : ")");
    return is_told;
}

static bool append_part(const Analysis *analysis, GString *text, Term *part) {
    static const char *const separators[] = {[TERM_PRODUCT] = " * ",
                                             [TERM_DIV] = " / ",
                                             [TERM_MOD] = " % ",
                                             [TERM_MIN] = ", ",
                                             [TERM_MAX] = ", "};
    if (part->kind == TERM_SYMBOL && value_name(analysis, part)) {
        g_string_append(text, value_name(analysis, part));
        return true;
    }
    bool is_told = part->kind < G_N_ELEMENTS(separators) && separators[part->kind];
    bool is_call = part->kind == TERM_MIN || part->kind == TERM_MAX;
    g_string_append(text, !is_call ? "" : part->kind == TERM_MIN ? "min(" : "max(");
    for (int i = 0; i < part->count && is_told; i++) {
        g_string_append(text, i ? separators[part->kind] : "");
        is_told = (is_call ? append_sum : append_operand)(analysis, text, part->args[i]);
    }
    g_string_append(text, is_call ? ")" : "");
    return is_told;
}

static bool append_sum(const Analysis *analysis, GString *text, Term *sum) {
    int count = term_part_count(sum);
    gsize start = text->len;
    // What is added comes before what is taken away.
    for (int turn = 0; turn < 2 * count; turn++) {
        int64_t factor = term_factor(sum, turn % count);
        if ((factor < 0) != (turn >= count))
            continue;
        g_string_append(text, text->len > start ? (factor < 0 ? " - " : " + ")
                              : factor < 0      ? "-"
                                                : "");
        if (!append_part(analysis, text, term_part(sum, turn % count)))
            return false;
        if (ABS(factor) != 1)
            g_string_append_printf(text, " * %" PRId64, ABS(factor));
    }
    if (!count)
        g_string_append_printf(text, "%" PRId64, term_offset(sum));
    else if (term_offset(sum))
        g_string_append_printf(text, " %c %" PRId64, term_offset(sum) < 0 ? '-' : '+',
                               ABS(term_offset(sum)));
    return true;
}

const char *formula_text(const Analysis *analysis, Term *term, Arena *arena) {
    g_autoptr(GString) text = g_string_new(NULL);
    return append_sum(analysis, text, term) ? arena_strdup(arena, text->str) : NULL;
}
