#include "lint/engine/link/symbols.h"

#include <string.h>

#include "lint/engine/config/file_paths.h"
#include "lint/ir/changes.h"

typedef struct {
    GHashTable *cuda_entries;
    GHashTable *reaches; // for each function visited, whether it leads to one of those
} Reach;

static const char *plain_name(const char *name) {
    const char *colon = strrchr(name, ':');
    return colon ? colon + 1 : name;
}

static bool function_reaches(Reach *reach, const IrFunction *function);
static bool statement_reaches(Reach *reach, const IrStmt *statement);

static bool expr_reaches(Reach *reach, const IrExpr *expr) {
    if (!expr)
        return false;
    for (int i = 0; i < expr->operand_count; i++)
        if (expr_reaches(reach, expr->operands[i]))
            return true;
    return (expr->function && function_reaches(reach, expr->function)) ||
           statement_reaches(reach, expr->statements);
}

static bool statement_reaches(Reach *reach, const IrStmt *statement) {
    if (!statement)
        return false;
    for (int i = 0; i < statement->child_count; i++)
        if (statement_reaches(reach, statement->children[i]))
            return true;
    return expr_reaches(reach, statement->expr) || expr_reaches(reach, statement->step) ||
           statement_reaches(reach, statement->body) ||
           statement_reaches(reach, statement->otherwise);
}

static bool function_reaches(Reach *reach, const IrFunction *function) {
    // A header of the project may call the runtime for a file that never names it.
    if (function->is_library)
        return g_str_has_prefix(function->name, "cuda");
    if (!function->body)
        return g_hash_table_contains(reach->cuda_entries, plain_name(function->name));
    void *known;
    if (g_hash_table_lookup_extended(reach->reaches, function, NULL, &known))
        return known;
    g_hash_table_insert(reach->reaches, (void *)function, NULL);
    bool reaches = statement_reaches(reach, function->body);
    g_hash_table_insert(reach->reaches, (void *)function, GINT_TO_POINTER(reaches));
    return reaches;
}

static SymbolKind function_kind(Reach *reach, const IrFunction *function) {
    if (!function->body)
        return SYMBOL_NEEDED;
    // Whoever calls a function that a header defines has that definition already.
    FileKind home = function->span.file ? path_kind(function->span.file) : FILE_HEADER;
    if (home == FILE_HEADER || home == FILE_CUDA_HEADER)
        return SYMBOL_DEFINED;
    return !reach->cuda_entries || function_reaches(reach, function) ? SYMBOL_CUDA_ENTRY
                                                                     : SYMBOL_DEFINED;
}

// What a header's functions change, each file that includes it sees for itself.
static void add_changes(GVariantBuilder *list, const IrUnit *unit) {
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(IrChange));
    g_autoptr(GHashTable) keys = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < unit->functions->len; i++)
        if (((const IrFunction *)unit->functions->pdata[i])->span.file == unit->file)
            list_changes_of(unit->functions->pdata[i], changes);
    for (guint i = 0; i < changes->len; i++) {
        for (IrHolder holder = {.base = g_array_index(changes, IrChange, i).place};
             next_holder(&holder);)
            if ((holder.global ? holder.global->is_external : !holder.record->library_name) &&
                g_hash_table_add(keys, (void *)holder_key(&holder)))
                g_variant_builder_add(list, "(y^ay^ay)", SYMBOL_CHANGED, holder_key(&holder), "");
    }
}

static void add_unit(GVariantBuilder *list, Reach *reach, const IrUnit *unit) {
    for (guint i = 0; i < unit->functions->len; i++) {
        const IrFunction *function = unit->functions->pdata[i];
        if (function->is_external && !function->is_library && function->identity)
            g_variant_builder_add(list, "(y^ay^ay)", function_kind(reach, function),
                                  function->identity, plain_name(function->name));
    }
    for (guint i = 0; i < unit->globals->len; i++) {
        const IrVariable *global = unit->globals->pdata[i];
        if (global->is_external && global->identity && global->name)
            g_variant_builder_add(list, "(y^ay^ay)",
                                  global->is_defined ? SYMBOL_DEFINED : SYMBOL_NEEDED,
                                  global->identity, plain_name(global->name));
    }
    add_changes(list, unit);
    if (unit->host_pass)
        add_unit(list, reach, unit->host_pass);
}

GVariant *symbols_encode(IrUnit *const *units, int unit_count, GHashTable *cuda_entries) {
    g_autoptr(GHashTable) reaches = g_hash_table_new(NULL, NULL);
    Reach reach = {cuda_entries, reaches};
    GVariantBuilder list;
    g_variant_builder_init(&list, G_VARIANT_TYPE("a(yayay)"));
    for (int i = 0; i < unit_count; i++)
        add_unit(&list, &reach, units[i]);
    return g_variant_builder_end(&list);
}

GPtrArray *symbols_decode(Arena *arena, GVariant *encoded) {
    GPtrArray *symbols = arena_list(arena);
    GVariantIter items;
    g_variant_iter_init(&items, encoded);
    guint8 kind;
    const char *identity, *name;
    while (g_variant_iter_next(&items, "(y^&ay^&ay)", &kind, &identity, &name)) {
        Symbol *symbol = ARENA_NEW(arena, Symbol);
        *symbol = (Symbol){kind, arena_strdup(arena, identity), arena_strdup(arena, name)};
        g_ptr_array_add(symbols, symbol);
    }
    return symbols;
}
