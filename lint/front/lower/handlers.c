// `try` and its handlers. The IR has no exceptions, so no path leads from a `throw` to a handler.
#include "lint/front/lower/lowering.h"

static bool is_assignment(CXCursor cursor) {
    return cursor.kind == CXCursor_CompoundAssignOperator ||
           (cursor.kind == CXCursor_BinaryOperator &&
            clang_getCursorBinaryOperatorKind(cursor) == CXBinaryOperator_Assign);
}

// It may free or use what the `try` block was to allocate, or has freed.
static bool may_touch_memory(CXCursor cursor) {
    if (cursor.kind != CXCursor_CallExpr)
        return cursor.kind == CXCursor_CXXDeleteExpr || cursor.kind == CXCursor_ArraySubscriptExpr;
    CXString name = clang_getCursorSpelling(cursor);
    bool is_runtime = g_str_has_prefix(clang_getCString(name), "cu");
    clang_disposeString(name);
    return is_runtime || is_named(cursor, "free") ||
           !is_in_library(clang_getCursorReferenced(cursor));
}

// catch (...) { n = 1024; }
// A handler that only sets variables may run after the block. How far the block got is not known,
// so one that launches stands on a path that no walk takes, and its launches are checked alone.
static void lower_handler(Lowering *l, CXCursor handler) {
    bool launches = contains(handler, starts_launch);
    if (!launches && (!contains(handler, is_assignment) || contains(handler, may_touch_memory)))
        return;
    Cursors parts = children_of(l->body->arena, handler);
    IrStmt *branch = make_stmt(l, STMT_IF,
                               launches ? make_int(l, l->bool_type, false)
                                        : make_read(l, new_local(l, NULL, l->bool_type)));
    branch->is_handler = launches;
    Block outer = open_block(l, span_of_extent(&l->source, handler));
    if (parts.count > 1)
        declare_local(l, parts.items[0], declared_type(l, parts.items[0]));
    lower_inside(l, parts.items[parts.count - 1]);
    branch->body = close_block(l, outer);
    emit(l, branch);
}

void lower_try(Lowering *l, CXCursor cursor) {
    Cursors parts = children_of(l->body->arena, cursor);
    for (int i = 0; i < parts.count; i++)
        (i == 0 ? lower_statement : lower_handler)(l, parts.items[i]);
}
