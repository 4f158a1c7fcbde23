// One description of the format serves both ways: each `transfer` writes its argument or reads it.
// Numbers are varints. Strings, types, variables and functions are numbered as they first appear,
// and the contents of the last three follow later, so that cycles need no recursion.
#include "lint/ir/codec.h"

#include <string.h>

enum { MAGIC = 0x52494c43, PAYLOAD_BITS = 7, MORE = 1 << PAYLOAD_BITS };

typedef enum { POOL_TEXT, POOL_FILE, POOL_TYPE, POOL_VARIABLE, POOL_FUNCTION, POOL_COUNT } PoolKind;

typedef struct {
    GPtrArray *items;
    GHashTable *numbers; // when writing
    guint done;          // how many have had their contents transferred
} Pool;

typedef struct {
    GString *out; // NULL when reading
    const guint8 *next, *end;
    bool has_failed;
    IrUnit *unit;
    Pool pools[POOL_COUNT];
    int line; // lines are relative to the last
} Codec;

static uint64_t transfer_unsigned(Codec *codec, uint64_t value) {
    if (codec->out) {
        uint64_t rest = value;
        for (; rest >= MORE; rest >>= PAYLOAD_BITS)
            g_string_append_c(codec->out, (char)(rest | MORE));
        g_string_append_c(codec->out, (char)rest);
        return value;
    }
    value = 0;
    for (unsigned shift = 0; shift < sizeof value * CHAR_BIT && codec->next < codec->end;
         shift += PAYLOAD_BITS) {
        guint8 byte = *codec->next++;
        value |= (uint64_t)(byte & (MORE - 1)) << shift;
        if (byte < MORE)
            return value;
    }
    codec->has_failed = true;
    codec->next = codec->end;
    return 0;
}

static int64_t transfer_signed(Codec *codec, int64_t value) {
    uint64_t folded =
        transfer_unsigned(codec, value < 0 ? ~((uint64_t)value << 1) : (uint64_t)value << 1);
    return (int64_t)(folded & 1 ? ~(folded >> 1) : folded >> 1);
}

static int transfer_int(Codec *codec, int value) {
    return (int)transfer_signed(codec, value);
}

// Of things that each take at least a byte.
static int transfer_count(Codec *codec, int count) {
    uint64_t value = transfer_unsigned(codec, (uint64_t)count);
    codec->has_failed |= !codec->out && value > (uint64_t)(codec->end - codec->next);
    return codec->has_failed ? 0 : (int)value;
}

static void transfer_flags(Codec *codec, bool *const *flags) {
    uint64_t bits = 0;
    for (int i = 0; flags[i]; i++)
        bits |= (uint64_t)*flags[i] << i;
    bits = transfer_unsigned(codec, bits);
    for (int i = 0; flags[i]; i++)
        *flags[i] = bits >> i & 1;
}

static void *transfer_array(Codec *codec, void *items, int *count, size_t size) {
    *count = transfer_count(codec, *count);
    return codec->out || !*count ? items : arena_alloc(codec->unit->arena, size * (size_t)*count);
}

// True if `*item` appears for the first time; a reader must then add it to the pool.
static bool transfer_number(Codec *codec, Pool *pool, void **item) {
    guint fresh = pool->items->len + 1;
    if (!codec->out) {
        uint64_t number = transfer_unsigned(codec, 0);
        codec->has_failed |= number > fresh;
        *item = number && number < fresh ? pool->items->pdata[number - 1] : NULL;
        return number == fresh;
    }
    guint number = *item ? GPOINTER_TO_UINT(g_hash_table_lookup(pool->numbers, *item)) : 0;
    if (*item && !number) {
        number = fresh;
        g_hash_table_insert(pool->numbers, *item, GUINT_TO_POINTER(number));
    }
    return transfer_unsigned(codec, number) == fresh;
}

static void *transfer_shared(Codec *codec, PoolKind kind, const void *shared, size_t size) {
    void *item = (void *)shared;
    if (transfer_number(codec, &codec->pools[kind], &item)) {
        item = codec->out ? item : arena_alloc(codec->unit->arena, size);
        g_ptr_array_add(codec->pools[kind].items, item);
    }
    return item;
}

static const char *transfer_string(Codec *codec, PoolKind kind, const char *string) {
    void *item = (void *)string;
    if (!transfer_number(codec, &codec->pools[kind], &item))
        return item;
    size_t length = (size_t)transfer_count(codec, string ? (int)strlen(string) : 0);
    if (codec->out) {
        g_string_append_len(codec->out, string, (gssize)length);
    } else {
        char *copy = arena_alloc(codec->unit->arena, length + 1);
        memcpy(copy, codec->next, length);
        codec->next += length;
        string = kind == POOL_FILE ? g_intern_string(copy) : copy;
    }
    g_ptr_array_add(codec->pools[kind].items, (void *)string);
    return string;
}

static void transfer_text(Codec *codec, const char **text) {
    *text = transfer_string(codec, POOL_TEXT, *text);
}

static void transfer_type(Codec *codec, const IrType **type) {
    *type = transfer_shared(codec, POOL_TYPE, *type, sizeof(IrType));
}

static IrVariable *transfer_variable(Codec *codec, const IrVariable *variable) {
    return transfer_shared(codec, POOL_VARIABLE, variable, sizeof(IrVariable));
}

static IrFunction *transfer_function(Codec *codec, const IrFunction *function) {
    return transfer_shared(codec, POOL_FUNCTION, function, sizeof(IrFunction));
}

static int transfer_relative(Codec *codec, int value, int base) {
    return (int)((uint64_t)transfer_signed(codec, (int64_t)value - base) + (uint64_t)base);
}

static void transfer_span(Codec *codec, Span *span) {
    span->file = transfer_string(codec, POOL_FILE, span->file);
    codec->line = span->line = transfer_relative(codec, span->line, codec->line);
    span->column = transfer_int(codec, span->column);
    span->end_line = transfer_relative(codec, span->end_line, span->line);
    span->end_column = transfer_relative(codec, span->end_column, span->column);
}

// A node starts with its kind plus one, or 0 for NULL. Returns the node to transfer, if any.
static void *transfer_node(Codec *codec, void *node, size_t size, unsigned *kind, unsigned last) {
    uint64_t tag = transfer_unsigned(codec, node ? *kind + 1 : 0);
    codec->has_failed |= tag > last + 1;
    if (!tag || codec->has_failed)
        return NULL;
    *kind = (unsigned)tag - 1;
    return codec->out ? node : arena_alloc(codec->unit->arena, size);
}

static IrStmt *transfer_statement(Codec *codec, IrStmt *statement);
static IrExpr *transfer_expr(Codec *codec, IrExpr *expr);

// Most expressions use few of these fields.
static void transfer_details(Codec *codec, IrExpr *expr) {
    bool has_op = expr->op || expr->builtin, has_integer = expr->integer;
    bool has_real = expr->kind == EXPR_FLOAT, has_text = expr->text, has_subject = expr->subject;
    bool has_variable = expr->variable, has_function = expr->function;
    bool has_parts = expr->destination || expr->statements;
    transfer_flags(codec, (bool *[]){&has_op, &has_integer, &has_variable, &has_text, &has_subject,
                                     &has_function, &expr->is_implicit, &has_real, &has_parts,
                                     &expr->is_sizeof, &expr->yields_old, &expr->is_generic, NULL});
    if (has_op) {
        expr->op = (IrOperator)transfer_unsigned(codec, expr->op);
        expr->builtin = (IrBuiltin)transfer_unsigned(codec, expr->builtin);
    }
    if (has_integer)
        expr->integer = transfer_signed(codec, expr->integer);
    if (has_real) {
        uint64_t bits;
        memcpy(&bits, &expr->real, sizeof bits);
        bits = transfer_unsigned(codec, bits);
        memcpy(&expr->real, &bits, sizeof bits);
    }
    if (has_text)
        transfer_text(codec, &expr->text);
    if (has_subject)
        transfer_type(codec, &expr->subject);
    if (has_variable)
        expr->variable = transfer_variable(codec, expr->variable);
    if (has_function)
        expr->function = transfer_function(codec, expr->function);
    if (has_parts) {
        expr->destination = transfer_expr(codec, expr->destination);
        expr->statements = transfer_statement(codec, expr->statements);
    }
}

static IrExpr *transfer_expr(Codec *codec, IrExpr *expr) {
    unsigned kind = expr ? expr->kind : 0;
    expr = transfer_node(codec, expr, sizeof(IrExpr), &kind, EXPR_OPAQUE);
    if (!expr)
        return NULL;
    expr->kind = kind;
    transfer_type(codec, &expr->type);
    transfer_span(codec, &expr->span);
    transfer_details(codec, expr);
    if (kind == EXPR_CAST || kind == EXPR_LAUNCH) {
        int count = expr->in_macro != NULL;
        expr->in_macro = transfer_array(codec, expr->in_macro, &count, sizeof(Span));
        if (count)
            transfer_span(codec, expr->in_macro);
    }
    expr->operands = transfer_array(codec, expr->operands, &expr->operand_count, sizeof(IrExpr *));
    for (int i = 0; i < expr->operand_count; i++)
        expr->operands[i] = transfer_expr(codec, expr->operands[i]);
    return expr;
}

static IrStmt *transfer_statement(Codec *codec, IrStmt *statement) {
    unsigned kind = statement ? statement->kind : 0;
    statement = transfer_node(codec, statement, sizeof(IrStmt), &kind, STMT_THROW);
    if (!statement)
        return NULL;
    statement->kind = kind;
    transfer_span(codec, &statement->span);
    transfer_flags(codec, (bool *[]){&statement->tests_last, &statement->is_loop_head,
                                     &statement->is_handler, NULL});
    statement->label = transfer_int(codec, statement->label);
    statement->variable = transfer_variable(codec, statement->variable);
    statement->expr = transfer_expr(codec, statement->expr);
    statement->step = transfer_expr(codec, statement->step);
    statement->body = transfer_statement(codec, statement->body);
    statement->otherwise = transfer_statement(codec, statement->otherwise);
    statement->children =
        transfer_array(codec, statement->children, &statement->child_count, sizeof(IrStmt *));
    for (int i = 0; i < statement->child_count; i++)
        statement->children[i] = transfer_statement(codec, statement->children[i]);
    return statement;
}

static void transfer_type_contents(Codec *codec, IrType *type) {
    type->kind = (IrTypeKind)transfer_unsigned(codec, type->kind);
    transfer_text(codec, &type->spelling);
    transfer_text(codec, &type->library_name);
    type->size = transfer_signed(codec, type->size);
    type->alignment = transfer_signed(codec, type->alignment);
    type->call_operator = transfer_function(codec, type->call_operator);
    type->count = transfer_signed(codec, type->count);
    transfer_flags(codec, (bool *[]){&type->is_signed, &type->is_const, &type->is_volatile,
                                     &type->is_reference, &type->is_broken, NULL});
    transfer_type(codec, &type->element);
    type->fields = transfer_array(codec, type->fields, &type->field_count, sizeof(IrField));
    for (int i = 0; i < type->field_count; i++) {
        transfer_text(codec, &type->fields[i].name);
        type->fields[i].offset = transfer_signed(codec, type->fields[i].offset);
        transfer_type(codec, &type->fields[i].type);
        if (transfer_unsigned(codec, type->fields[i].sealed.file != NULL))
            transfer_span(codec, &type->fields[i].sealed);
    }
    type->methods = transfer_array(codec, type->methods, &type->method_count, sizeof(char *));
    for (int i = 0; i < type->method_count; i++)
        transfer_text(codec, &type->methods[i]);
}

static void transfer_variable_contents(Codec *codec, IrVariable *variable) {
    transfer_text(codec, &variable->name);
    transfer_type(codec, &variable->type);
    transfer_span(codec, &variable->span);
    variable->storage = (IrStorage)transfer_unsigned(codec, variable->storage);
    variable->slot = transfer_int(codec, variable->slot);
    transfer_text(codec, &variable->identity);
    transfer_flags(codec, (bool *[]){&variable->is_external, &variable->is_defined,
                                     &variable->is_function_static, NULL});
    variable->alignment = transfer_int(codec, variable->alignment);
    variable->initializer = transfer_expr(codec, variable->initializer);
    variable->initializer_local_count = transfer_int(codec, variable->initializer_local_count);
}

static void transfer_function_contents(Codec *codec, IrFunction *function) {
    if (!codec->out)
        function->unit = codec->unit;
    transfer_text(codec, &function->name);
    transfer_text(codec, &function->identity);
    transfer_span(codec, &function->span);
    transfer_flags(codec,
                   (bool *[]){&function->is_kernel, &function->is_device, &function->is_host,
                              &function->is_external, &function->is_inline, &function->is_instance,
                              &function->is_library, &function->is_method, &function->is_member,
                              &function->is_constructor, &function->is_vendored,
                              &function->is_noreturn, &function->is_damaged, NULL});
    function->launch_bound = transfer_int(codec, function->launch_bound);
    for (int axis = 0; axis < 3; axis++) {
        function->cluster[axis] = transfer_int(codec, function->cluster[axis]);
        function->block[axis] = transfer_int(codec, function->block[axis]);
    }
    function->template_integer = transfer_signed(codec, function->template_integer);
    transfer_type(codec, &function->result_type);
    function->result = transfer_variable(codec, function->result);
    function->parameters = transfer_array(codec, function->parameters, &function->parameter_count,
                                          sizeof(IrVariable *));
    for (int i = 0; i < function->parameter_count; i++)
        function->parameters[i] = transfer_variable(codec, function->parameters[i]);
    function->local_count = transfer_int(codec, function->local_count);
    function->body = transfer_statement(codec, function->body);
}

static void *next_waiting(Codec *codec, PoolKind kind) {
    Pool *pool = &codec->pools[kind];
    return pool->done < pool->items->len && !codec->has_failed ? pool->items->pdata[pool->done++]
                                                               : NULL;
}

static void transfer_contents(Codec *codec) {
    for (void *item;;) {
        if ((item = next_waiting(codec, POOL_FUNCTION)))
            transfer_function_contents(codec, item);
        else if ((item = next_waiting(codec, POOL_VARIABLE)))
            transfer_variable_contents(codec, item);
        else if ((item = next_waiting(codec, POOL_TYPE)))
            transfer_type_contents(codec, item);
        else
            return;
    }
}

static void transfer_length(Codec *codec, GPtrArray *list) {
    g_ptr_array_set_size(list, transfer_count(codec, (int)list->len));
}

static void transfer_lists(Codec *codec, IrUnit *unit) {
    transfer_length(codec, unit->functions);
    for (guint i = 0; i < unit->functions->len; i++)
        unit->functions->pdata[i] = transfer_function(codec, unit->functions->pdata[i]);
    transfer_length(codec, unit->globals);
    for (guint i = 0; i < unit->globals->len; i++)
        unit->globals->pdata[i] = transfer_variable(codec, unit->globals->pdata[i]);
    transfer_length(codec, unit->gaps);
    for (guint i = 0; i < unit->gaps->len; i++) {
        IrGap *gap = codec->out ? unit->gaps->pdata[i] : ARENA_NEW(unit->arena, IrGap);
        unit->gaps->pdata[i] = gap;
        transfer_span(codec, &gap->span);
        transfer_text(codec, &gap->cause);
        transfer_text(codec, &gap->cure);
    }
    transfer_length(codec, unit->warnings);
    for (guint i = 0; i < unit->warnings->len; i++) {
        IrWarning *warning =
            codec->out ? unit->warnings->pdata[i] : ARENA_NEW(unit->arena, IrWarning);
        unit->warnings->pdata[i] = warning;
        transfer_span(codec, &warning->span);
        transfer_text(codec, &warning->message);
        transfer_text(codec, &warning->option);
    }
    transfer_length(codec, unit->trials);
    for (guint i = 0; i < unit->trials->len; i++) {
        IrTrial *trial = codec->out ? unit->trials->pdata[i] : ARENA_NEW(unit->arena, IrTrial);
        unit->trials->pdata[i] = trial;
        transfer_span(codec, &trial->extent);
        transfer_text(codec, &trial->instance);
        transfer_flags(codec, (bool *[]){&trial->is_made_up, NULL});
    }
}

static void transfer_unit(Codec *codec, IrUnit *unit) {
    Arena *arena = arena_new();
    codec->unit = unit;
    for (int i = 0; i < POOL_COUNT; i++)
        codec->pools[i] = (Pool){arena_list(arena), arena_table(arena), 0};
    codec->has_failed |= transfer_unsigned(codec, MAGIC) != MAGIC;
    unit->file = transfer_string(codec, POOL_FILE, unit->file);
    unit->arch = transfer_int(codec, unit->arch);
    transfer_flags(codec, (bool *[]){&unit->is_arch_open, NULL});
    transfer_lists(codec, unit);
    transfer_contents(codec);
    arena_free(arena);
    if (!transfer_unsigned(codec, unit->host_pass != NULL) || codec->has_failed)
        return;
    if (!codec->out)
        unit->host_pass = ir_unit_new(NULL, 0);
    transfer_unit(codec, unit->host_pass);
}

GBytes *ir_encode(const IrUnit *unit) {
    Codec codec = {.out = g_string_new(NULL)};
    // Writing stores back only what it has just read.
    transfer_unit(&codec, (IrUnit *)unit);
    return g_string_free_to_bytes(codec.out);
}

IrUnit *ir_decode(GBytes *bytes) {
    gsize size;
    const guint8 *data = g_bytes_get_data(bytes, &size);
    if (!size)
        return NULL;
    Codec codec = {.next = data, .end = data + size};
    IrUnit *unit = ir_unit_new(NULL, 0);
    transfer_unit(&codec, unit);
    if (!codec.has_failed && codec.next == codec.end)
        return unit;
    ir_unit_free(unit);
    return NULL;
}
