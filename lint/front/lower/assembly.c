// Inline assembly.
#include "lint/front/lower/lowering.h"

#include <string.h>

// libclang gives the template in LLVM's spelling: `$0` or `${0:m}` for `%0`, and `%` for `%%`.
static const char *template_of(Lowering *l, CXCursor cursor, bool has_operands) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *at = take_string(l->body->arena, clang_Cursor_getGCCAssemblyTemplate(cursor));
         *at; at++) {
        if (*at != '$' || !at[1]) {
            g_string_append_len(text, *at == '%' && has_operands ? "%%" : at,
                                *at == '%' && has_operands ? 2 : 1);
        } else if (at[1] == '{' && strchr(at, '}')) {
            g_string_append_printf(text, "%%%d", (int)g_ascii_strtoll(at + 2, NULL, 10));
            at = strchr(at, '}');
        } else if (g_ascii_isdigit(at[1])) {
            g_string_append_c(text, '%');
        } else {
            at++;
            g_string_append_c(text, *at == '(' ? '{' : *at == ')' ? '}' : *at);
        }
    }
    return arena_strdup(l->unit->arena, text->str);
}

IrExpr *lower_assembly(Lowering *l, CXCursor cursor) {
    int output_count = (int)clang_Cursor_getGCCAssemblyNumOutputs(cursor);
    int count = output_count + (int)clang_Cursor_getGCCAssemblyNumInputs(cursor);
    IrExpr *assembly = make_expr(l, EXPR_ASM, l->void_type, count);
    assembly->integer = output_count;
    assembly->text = template_of(l, cursor, count > 0);
    guint first = l->body->temporaries->len;
    for (int i = 0; i < count; i++) {
        CXString constraint;
        CXCursor value;
        if (i < output_count)
            clang_Cursor_getGCCAssemblyOutput(cursor, (unsigned)i, &constraint, &value);
        else
            clang_Cursor_getGCCAssemblyInput(cursor, (unsigned)(i - output_count), &constraint,
                                             &value);
        clang_disposeString(constraint);
        Operand operand = lower_operand(l, value);
        assembly->operands[i] = i < output_count ? address_of(l, operand) : value_of(l, operand);
    }
    return end_full_expression(l, first, assembly);
}
