#include "lint/ir/dump.h"

#include <inttypes.h>

enum { INDENT = 2 };

static void dump_statement(GString *out, const IrStmt *statement, int depth);
static void dump_expr(GString *out, const IrExpr *expr, int depth);

static const char *const operators[] = {
    [OP_ADD] = "+",  [OP_SUB] = "-",    [OP_MUL] = "*",     [OP_DIV] = "/",        [OP_REM] = "%",
    [OP_SHL] = "<<", [OP_SHR] = ">>",   [OP_BIT_AND] = "&", [OP_BIT_OR] = "|",     [OP_EQ] = "==",
    [OP_NE] = "!=",  [OP_LT] = "<",     [OP_BIT_XOR] = "^", [OP_LE] = "<=",        [OP_GT] = ">",
    [OP_GE] = ">=",  [OP_NEGATE] = "-", [OP_NOT] = "!",     [OP_COMPLEMENT] = "~",
};

static void dump_type(GString *out, const IrType *type) {
    const char *qualifiers = type->is_const ? (type->is_volatile ? "const volatile" : "const")
                                            : (type->is_volatile ? "volatile" : NULL);
    if (!qualifiers)
        g_string_append(out, type->spelling);
    else if (type->kind == TYPE_POINTER)
        g_string_append_printf(out, "%s%s", type->spelling, qualifiers);
    else
        g_string_append_printf(out, "%s %s", qualifiers, type->spelling);
}

static void dump_name(GString *out, const IrVariable *variable) {
    if (variable->name)
        g_string_append(out, variable->name);
    else
        g_string_append_printf(out, "$%d", variable->slot);
}

static void dump_declaration(GString *out, const IrVariable *variable) {
    dump_name(out, variable);
    g_string_append(out, ": ");
    dump_type(out, variable->type);
}

// Writes the operands from `first` up to `end`.
static void dump_list(GString *out, const IrExpr *expr, int first, int end, const char *separator,
                      int depth) {
    g_string_append_c(out, '(');
    for (int i = first; i < end; i++) {
        g_string_append(out, i > first ? separator : "");
        dump_expr(out, expr->operands[i], depth);
    }
    g_string_append_c(out, ')');
}

static void dump_operands(GString *out, const IrExpr *expr, const char *separator, int depth) {
    dump_list(out, expr, 0, expr->operand_count, separator, depth);
}

// What lies at an address.
static void dump_place(GString *out, const IrExpr *address, int depth) {
    if (address->kind == EXPR_VARIABLE) {
        dump_name(out, address->variable);
    } else if (address->kind == EXPR_FIELD) {
        dump_place(out, address->operands[0], depth);
        g_string_append_printf(out, ".%s@%" PRId64, address->text ? address->text : "",
                               address->integer);
    } else if (address->kind == EXPR_INDEX) {
        dump_expr(out, address->operands[0], depth);
        g_string_append_c(out, '[');
        dump_expr(out, address->operands[1], depth);
        g_string_append_printf(out, " x%" PRId64 "]", address->integer);
    } else {
        g_string_append(out, "(*");
        dump_expr(out, address, depth);
        g_string_append_c(out, ')');
    }
}

static void dump_assignment(GString *out, const IrExpr *expr, int depth) {
    dump_place(out, expr->operands[0], depth);
    if (expr->kind == EXPR_STORE)
        g_string_append(out, " = ");
    else
        g_string_append_printf(out, " %s%s= ", expr->yields_old ? "post" : "", operators[expr->op]);
    dump_expr(out, expr->operands[1], depth);
    if (expr->integer)
        g_string_append_printf(out, " x%" PRId64, expr->integer);
}

static void dump_text(GString *out, const char *word, const char *text) {
    g_autofree char *escaped = g_strescape(text, NULL);
    g_string_append_printf(out, "%s \"%s\" ", word, escaped);
}

static void dump_typed(GString *out, const char *word, const IrType *type) {
    g_string_append_printf(out, "%s<", word);
    dump_type(out, type);
    g_string_append_c(out, '>');
}

static void dump_call(GString *out, const IrExpr *call, int depth) {
    if (call->function)
        g_string_append(out, call->function->name);
    else
        dump_place(out, call->operands[0], depth);
    dump_list(out, call, !call->function, call->operand_count, ", ", depth);
    if (call->destination) {
        g_string_append(out, " into ");
        dump_place(out, call->destination, depth);
    }
}

static void dump_leaf(GString *out, const IrExpr *expr) {
    static const char *const builtins[] = {"threadIdx", "blockIdx", "blockDim", "gridDim"};
    char real[G_ASCII_DTOSTR_BUF_SIZE];
    if (expr->kind == EXPR_FLOAT)
        g_string_append_printf(out, "%s%s", g_ascii_formatd(real, sizeof real, "%g", expr->real),
                               expr->type->size == sizeof(float) ? "f" : "d");
    else if (expr->kind == EXPR_STRING)
        g_string_append_printf(out, "string[%" PRId64 "]", expr->integer);
    else if (expr->kind == EXPR_FUNCTION)
        g_string_append_printf(out, "&%s", expr->function->name);
    else if (expr->kind == EXPR_BUILTIN)
        g_string_append_printf(out, "%s.%c", builtins[expr->builtin], (char)('x' + expr->integer));
    else if (expr->type->kind == TYPE_VOID)
        g_string_append(out, "nothing");
    else
        g_string_append_printf(out, expr->is_sizeof ? "sizeof=%" PRId64 : "%" PRId64,
                               expr->integer);
}

static void dump_expr(GString *out, const IrExpr *expr, int depth) {
    switch (expr->kind) {
    case EXPR_INT:
    case EXPR_FLOAT:
    case EXPR_STRING:
    case EXPR_FUNCTION:
    case EXPR_BUILTIN:
        dump_leaf(out, expr);
        return;
    case EXPR_VARIABLE:
    case EXPR_FIELD:
    case EXPR_INDEX:
        g_string_append_c(out, '&');
        dump_place(out, expr, depth);
        return;
    case EXPR_LOAD:
        g_string_append(out, expr->type->is_volatile ? "volatile " : "");
        dump_place(out, expr->operands[0], depth);
        return;
    case EXPR_STORE:
    case EXPR_UPDATE:
        dump_assignment(out, expr, depth);
        return;
    case EXPR_BINARY: {
        g_autofree char *separator = g_strdup_printf(" %s ", operators[expr->op]);
        dump_operands(out, expr, separator, depth);
        return;
    }
    case EXPR_AND:
    case EXPR_OR:
        dump_operands(out, expr, expr->kind == EXPR_AND ? " && " : " || ", depth);
        return;
    case EXPR_SEQUENCE:
        dump_operands(out, expr, "; ", depth);
        return;
    case EXPR_CALL:
        dump_call(out, expr, depth);
        return;
    case EXPR_LAUNCH:
        g_string_append(out, "launch");
        dump_list(out, expr, 0, LAUNCH_ARGUMENTS, ", ", depth);
        dump_list(out, expr, LAUNCH_ARGUMENTS, expr->operand_count, ", ", depth);
        return;
    case EXPR_STATEMENTS:
        g_string_append(out, "do\n");
        dump_statement(out, expr->statements, depth + 1);
        g_string_append_printf(out, "%*sthen", depth * INDENT, "");
        break;
    case EXPR_COPY:
        dump_typed(out, "copy", expr->subject);
        break;
    case EXPR_ZERO:
        dump_typed(out, "zero", expr->subject);
        break;
    case EXPR_NEW:
        dump_typed(out, "new", expr->subject);
        break;
    case EXPR_CAST:
        dump_typed(out, expr->is_implicit ? "" : "cast", expr->type);
        break;
    case EXPR_UNARY:
        g_string_append(out, operators[expr->op]);
        break;
    case EXPR_CHOICE:
        g_string_append(out, "choose");
        break;
    case EXPR_DELETE:
        g_string_append(out, "delete");
        break;
    case EXPR_ASM:
    case EXPR_OPAQUE:
        dump_text(out, expr->kind == EXPR_ASM ? "asm" : "opaque", expr->text);
        break;
    }
    dump_operands(out, expr, ", ", depth);
}

static void dump_clause(GString *out, const char *word, const IrExpr *expr, int depth) {
    if (!expr)
        return;
    g_string_append(out, word);
    dump_expr(out, expr, depth);
}

static void dump_children(GString *out, const IrStmt *statement, int depth) {
    if (statement->kind != STMT_BLOCK)
        dump_statement(out, statement, depth);
    for (int i = 0; i < statement->child_count; i++)
        dump_statement(out, statement->children[i], depth);
}

static void dump_statement(GString *out, const IrStmt *statement, int depth) {
    static const char *const words[] = {
        [STMT_BLOCK] = "block", [STMT_EXPR] = "",         [STMT_DECLARE] = "let ",
        [STMT_IF] = "if",       [STMT_LOOP] = "loop",     [STMT_BREAK] = "break",
        [STMT_GOTO] = "goto",   [STMT_RETURN] = "return", [STMT_CONTINUE] = "continue",
        [STMT_LABEL] = "label", [STMT_THROW] = "throw",
    };
    g_string_append_printf(out, "%*s%s", depth * INDENT, "", words[statement->kind]);
    if (statement->variable)
        dump_declaration(out, statement->variable);
    if (statement->kind == STMT_GOTO || statement->kind == STMT_LABEL)
        g_string_append_printf(out, " %d%s", statement->label,
                               statement->is_loop_head ? " (loop head)" : "");
    const char *before = statement->kind == STMT_EXPR ? "" : " ";
    if (statement->kind == STMT_LOOP)
        before = statement->tests_last ? " then while " : " while ";
    dump_clause(out, before, statement->expr, depth);
    dump_clause(out, " step ", statement->step, depth);
    g_string_append_c(out, '\n');
    if (statement->kind == STMT_BLOCK)
        dump_children(out, statement, depth + 1);
    if (statement->body)
        dump_children(out, statement->body, depth + 1);
    if (statement->otherwise) {
        g_string_append_printf(out, "%*selse\n", depth * INDENT, "");
        dump_children(out, statement->otherwise, depth + 1);
    }
}

void ir_dump_function(GString *out, const IrFunction *function) {
    const char *side =
        function->is_device ? (function->is_host ? "host device" : "device") : "host";
    g_string_append_printf(out, "%s %s(", function->is_kernel ? "kernel" : side, function->name);
    for (int i = 0; i < function->parameter_count; i++) {
        g_string_append(out, i ? ", " : "");
        dump_declaration(out, function->parameters[i]);
    }
    g_string_append_c(out, ')');
    if (function->result_type->kind != TYPE_VOID) {
        g_string_append(out, " -> ");
        if (function->result)
            dump_declaration(out, function->result);
        else
            dump_type(out, function->result_type);
    }
    if (function->launch_bound)
        g_string_append_printf(out, " bound=%d", function->launch_bound);
    g_string_append_printf(out, "%s%s%s\n", function->is_noreturn ? " noreturn" : "",
                           function->is_damaged ? " damaged" : "", function->body ? "" : " unseen");
    if (function->body)
        dump_children(out, function->body, 1);
}

static void dump_global(GString *out, const IrVariable *global) {
    static const char *const storages[] = {"local",   "global", "device",        "constant",
                                           "managed", "shared", "dynamic shared"};
    g_string_append_printf(out, "%s ", storages[global->storage]);
    dump_declaration(out, global);
    if (!global->is_defined && !storage_is_shared(global->storage))
        g_string_append(out, " unseen");
    dump_clause(out, "\n  ", global->initializer, 1);
    g_string_append_c(out, '\n');
}

void ir_dump_unit(GString *out, const IrUnit *unit) {
    for (guint i = 0; i < unit->gaps->len; i++) {
        const IrGap *gap = unit->gaps->pdata[i];
        g_string_append_printf(out, "gap at %d:%d: %s\n", gap->span.line, gap->span.column,
                               gap->cause);
    }
    for (guint i = 0; i < unit->trials->len; i++)
        g_string_append_printf(out, "instance %s\n",
                               ((const IrTrial *)unit->trials->pdata[i])->instance);
    for (guint i = 0; i < unit->globals->len; i++)
        dump_global(out, unit->globals->pdata[i]);
    for (guint i = 0; i < unit->functions->len; i++) {
        const IrFunction *function = unit->functions->pdata[i];
        if (function->is_library)
            continue;
        g_string_append_c(out, '\n');
        ir_dump_function(out, function);
    }
    if (unit->host_pass) {
        g_string_append(out, "\nhost pass\n");
        ir_dump_unit(out, unit->host_pass);
    }
}
