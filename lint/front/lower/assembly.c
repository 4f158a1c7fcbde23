// Inline assembly. libclang shows only its operands, so the rest is read from its tokens.
#include "lint/front/lower/lowering.h"

#include <string.h>

static void append_literal(GString *text, const char *literal) {
    const char *open = strchr(literal, '"'), *close = strrchr(literal, '"');
    if (!open || open == close)
        return;
    g_autofree char *inside = g_strndup(open + 1, (size_t)(close - open - 1));
    g_autofree char *plain = literal[0] == 'R' ? NULL : g_strcompress(inside);
    g_string_append(text, plain ? plain : inside);
}

static bool is_at_colon(const Tokens *tokens) {
    return tokens_at(tokens, ":") || tokens_at(tokens, "::");
}

// Returns the number of outputs.
static int read_template(Lowering *l, CXCursor cursor, GString *text) {
    Tokens tokens = tokens_from(&l->source, l->body->arena, cursor);
    while (*tokens.text && !tokens_at(&tokens, "("))
        tokens_advance(&tokens);
    for (tokens_advance(&tokens); *tokens.text && !is_at_colon(&tokens) && !tokens_at(&tokens, ")");
         tokens_skip(&tokens))
        append_literal(text, tokens.text);
    if (!tokens_at(&tokens, ":"))
        return 0;
    int output_count = 0;
    for (tokens_advance(&tokens); *tokens.text && !is_at_colon(&tokens) && !tokens_at(&tokens, ")");
         tokens_skip(&tokens))
        output_count += tokens_at(&tokens, "(");
    return output_count;
}

IrExpr *lower_assembly(Lowering *l, CXCursor cursor) {
    g_autoptr(GString) text = g_string_new(NULL);
    Cursors operands = expressions_of(l->body->arena, cursor);
    IrExpr *assembly = make_expr(l, EXPR_ASM, l->void_type, operands.count);
    int output_count = read_template(l, cursor, text);
    assembly->integer = MIN(output_count, operands.count);
    assembly->text = arena_strdup(l->unit->arena, text->str);
    guint first = l->body->temporaries->len;
    for (int i = 0; i < operands.count; i++) {
        Operand operand = lower_operand(l, operands.items[i]);
        assembly->operands[i] = i < output_count ? address_of(l, operand) : value_of(l, operand);
    }
    return end_full_expression(l, first, assembly);
}
