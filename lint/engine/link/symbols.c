#include "lint/engine/link/symbols.h"

#include <string.h>

#include "lint/engine/config/file_paths.h"
#include "lint/ir/changes.h"
#include "lint/ir/visit.h"

#define SYMBOL_TYPE "(yayayaybbbbayiiau)"

typedef struct {
    GVariantBuilder list;
    guint count;
    GHashTable *numbers; // each function's and global's place in the list, from 1
    // Of the symbol that is being added.
    GHashTable *uses;
    bool calls_runtime, does_gpu_work;
} Encoder;

static const char *plain_name(const char *name) {
    const char *operator_name = strstr(name, "::operator");
    const char *colon = operator_name ? operator_name + 1 : strrchr(name, ':');
    return colon ? colon + 1 : name;
}

static bool note_use(const IrExpr *expr, void *data) {
    Encoder *encoder = data;
    // A header of the project may call the runtime for a file that never names it.
    encoder->calls_runtime |= expr->function && expr->function->is_library &&
                              g_str_has_prefix(expr->function->name, "cuda");
    encoder->does_gpu_work |=
        expr->kind == EXPR_LAUNCH || (expr->function && expr->function->is_library &&
                                      (g_str_has_prefix(expr->function->name, "cu") ||
                                       g_str_has_prefix(expr->function->name, "thrust::")));
    const void *used = expr->function ? (const void *)expr->function : expr->variable;
    void *number = used ? g_hash_table_lookup(encoder->numbers, used) : NULL;
    if (number)
        g_hash_table_add(encoder->uses, number);
    return true;
}

static void add_symbol(Encoder *encoder, const Symbol *symbol) {
    GVariantBuilder uses = G_VARIANT_BUILDER_INIT((const GVariantType *)"au");
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, encoder->uses);
    for (void *number; g_hash_table_iter_next(&iterator, &number, NULL);)
        g_variant_builder_add(&uses, "u", GPOINTER_TO_UINT(number) - 1);
    g_variant_builder_add(&encoder->list, "(y^ay^ay^aybbbb^ayiiau)", symbol->kind, symbol->identity,
                          symbol->name, symbol->owner, symbol->is_function, symbol->is_in_header,
                          encoder->calls_runtime, symbol->is_gpu_code || encoder->does_gpu_work,
                          symbol->extent.file ? symbol->extent.file : "", symbol->extent.line,
                          symbol->extent.end_line, &uses);
    encoder->count++;
    g_hash_table_remove_all(encoder->uses);
    encoder->calls_runtime = encoder->does_gpu_work = false;
}

static void add_function(Encoder *encoder, const IrFunction *function) {
    const char *name = plain_name(function->name);
    g_autofree char *qualifier = g_strndup(
        function->name, (function->is_method || function->is_member) && name > function->name + 1
                            ? name - function->name - 2
                            : 0);
    bool is_operator = g_str_has_prefix(name, "operator") &&
                       !g_ascii_isalnum(name[strlen("operator")]) &&
                       name[strlen("operator")] != '_';
    FileKind home = function->span.file ? path_kind(function->span.file) : FILE_HEADER;
    SymbolKind kind = !function->is_external || !function->identity ? SYMBOL_LOCAL
                      : function->body                              ? SYMBOL_DEFINED
                                                                    : SYMBOL_NEEDED;
    visit_expressions(function->body, note_use, encoder);
    add_symbol(encoder,
               &(Symbol){kind, kind == SYMBOL_LOCAL ? "" : function->identity,
                         is_operator ? "operator" : name + (*name == '~'), plain_name(qualifier),
                         true, .is_in_header = home == FILE_HEADER || home == FILE_CUDA_HEADER,
                         .is_gpu_code = function->is_kernel || function->is_device,
                         .extent = function->body ? function->body->span : (Span){0}});
}

// What a header's functions change, each file that includes it sees for itself.
static void add_changes(Encoder *encoder, const IrUnit *unit) {
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(IrChange));
    g_autoptr(GHashTable) keys = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < unit->functions->len; i++)
        if (((const IrFunction *)unit->functions->pdata[i])->span.file == unit->file)
            list_changes_of(unit->functions->pdata[i], changes);
    for (guint i = 0; i < changes->len; i++) {
        for (IrHolder holder = {.base = g_array_index(changes, IrChange, i).place};
             next_holder(&holder);)
            if ((holder.global ? holder.global->is_external : !holder.structure->library_name) &&
                g_hash_table_add(keys, (void *)holder_key(&holder)))
                add_symbol(encoder, &(Symbol){SYMBOL_CHANGED, holder_key(&holder),
                                              holder.global && holder.global->name
                                                  ? plain_name(holder.global->name)
                                                  : "",
                                              .owner = ""});
    }
}

static void add_unit(Encoder *encoder, const IrUnit *unit) {
    g_autoptr(GPtrArray) functions = g_ptr_array_new();
    for (guint i = 0; i < unit->globals->len; i++) {
        const IrVariable *global = unit->globals->pdata[i];
        if (!global->is_external || !global->identity || !global->name)
            continue;
        add_symbol(encoder, &(Symbol){global->is_defined ? SYMBOL_DEFINED : SYMBOL_NEEDED,
                                      global->identity, plain_name(global->name), .owner = "",
                                      .is_in_header = global->span.file != unit->file});
        g_hash_table_insert(encoder->numbers, (void *)global, GUINT_TO_POINTER(encoder->count));
    }
    for (guint i = 0; i < unit->functions->len; i++) {
        IrFunction *function = unit->functions->pdata[i];
        if (function->is_library)
            continue;
        g_ptr_array_add(functions, function);
        g_hash_table_insert(encoder->numbers, function,
                            GUINT_TO_POINTER(encoder->count + functions->len));
    }
    for (guint i = 0; i < functions->len; i++)
        add_function(encoder, functions->pdata[i]);
    add_changes(encoder, unit);
    if (unit->host_pass)
        add_unit(encoder, unit->host_pass);
}

GVariant *symbols_encode(IrUnit *const *units, int unit_count) {
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) uses = g_hash_table_new(NULL, NULL);
    Encoder encoder = {.numbers = numbers, .uses = uses};
    g_variant_builder_init(&encoder.list, G_VARIANT_TYPE("a" SYMBOL_TYPE));
    for (int i = 0; i < unit_count; i++)
        add_unit(&encoder, units[i]);
    return g_variant_builder_end(&encoder.list);
}

GPtrArray *symbols_decode(Arena *arena, GVariant *encoded) {
    gsize count = g_variant_n_children(encoded);
    Symbol *all = ARENA_ARRAY(arena, Symbol, count + 1);
    GPtrArray *symbols = arena_list(arena);
    for (gsize i = 0; i < count; i++) {
        guint8 kind;
        const char *identity, *name, *owner;
        gboolean is_function, is_in_header, calls_runtime, is_gpu_code;
        Span extent = {0};
        g_autoptr(GVariant) uses = NULL;
        g_variant_get_child(encoded, i, "(y^&ay^&ay^&aybbbb^&ayii@au)", &kind, &identity, &name,
                            &owner, &is_function, &is_in_header, &calls_runtime, &is_gpu_code,
                            &extent.file, &extent.line, &extent.end_line, &uses);
        extent.file = g_intern_string(extent.file);
        all[i] = (Symbol){kind,        identity,     name,          owner,
                          is_function, is_in_header, calls_runtime, arena_list(arena),
                          is_gpu_code, extent};
        gsize use_count;
        const guint32 *numbers = g_variant_get_fixed_array(uses, &use_count, sizeof *numbers);
        for (gsize j = 0; j < use_count; j++)
            g_ptr_array_add(all[i].uses, &all[numbers[j]]);
        g_ptr_array_add(symbols, &all[i]);
    }
    return symbols;
}

static bool leads_to_cuda(const Symbol *symbol, GHashTable *cuda_entries) {
    if (!cuda_entries)
        return true;
    for (guint i = 0; i < symbol->uses->len; i++)
        if (((const Symbol *)symbol->uses->pdata[i])->reaches_cuda)
            return true;
    return symbol->kind == SYMBOL_NEEDED && g_hash_table_contains(cuda_entries, symbol->identity);
}

void symbols_mark_cuda(const GPtrArray *symbols, GHashTable *cuda_entries) {
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (guint i = 0; i < symbols->len; i++) {
            Symbol *symbol = symbols->pdata[i];
            if (symbol->is_function && !symbol->reaches_cuda && leads_to_cuda(symbol, cuda_entries))
                has_changed = symbol->reaches_cuda = true;
        }
    }
}

static bool uses_one_of(const Symbol *symbol, GHashTable *set) {
    for (guint i = 0; i < symbol->uses->len; i++)
        if (g_hash_table_contains(set, symbol->uses->pdata[i]))
            return true;
    return false;
}

GPtrArray *symbols_reaching(const GPtrArray *symbols, GHashTable *ends) {
    // Callers mostly come before what they call.
    for (guint known = 0; known != g_hash_table_size(ends);) {
        known = g_hash_table_size(ends);
        for (guint i = symbols->len; i-- > 0;)
            if (uses_one_of(symbols->pdata[i], ends))
                g_hash_table_add(ends, symbols->pdata[i]);
    }
    GPtrArray *found = g_ptr_array_new();
    for (guint i = 0; i < symbols->len; i++)
        if (g_hash_table_contains(ends, symbols->pdata[i]))
            g_ptr_array_add(found, symbols->pdata[i]);
    return found;
}

bool symbol_is_cuda_entry(const Symbol *symbol) {
    return symbol->kind == SYMBOL_DEFINED && symbol->reaches_cuda && !symbol->is_in_header;
}

const char *symbol_call_name(const Symbol *symbol) {
    return *symbol->owner && g_str_equal(symbol->name, "operator") ? symbol->owner : symbol->name;
}
