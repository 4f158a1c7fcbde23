// Copies of structs and of bytes, which carry the pointers inside them along.
#include "lint/analysis/eval/function_summary.h"
#include "lint/analysis/eval/tracing.h"

enum { MOST_SCALARS = 64 };

typedef struct {
    int count;
    bool is_partial;
    Cell cells[MOST_SCALARS];
} Scalars;

static void list_scalars(const IrType *type, int64_t offset, Scalars *scalars) {
    if (type->kind == TYPE_ARRAY) {
        scalars->is_partial |= type->count > MOST_SCALARS / 2;
        for (int64_t i = 0; i < type->count && type->count <= MOST_SCALARS / 2; i++)
            list_scalars(type->element, offset + i * type->element->size, scalars);
    } else if (type->kind == TYPE_STRUCT) {
        scalars->is_partial |= type->field_count == 0 && type->library_name;
        // Of a union's members only the first is listed.
        for (int i = 0; i < type->field_count; i++) {
            const Cell *last = scalars->count ? &scalars->cells[scalars->count - 1] : NULL;
            if (!last || last->offset + last->type->size <= offset + type->fields[i].offset)
                list_scalars(type->fields[i].type, offset + type->fields[i].offset, scalars);
            else
                scalars->is_partial |= last->offset + last->type->size <
                                       offset + type->fields[i].offset + type->fields[i].type->size;
        }
    } else if (scalars->count < MOST_SCALARS && type->size > 0) {
        scalars->cells[scalars->count++] = (Cell){offset, type, NULL};
    } else {
        scalars->is_partial = true;
    }
}

static void load_scalars(Walk *walk, Term *address, const IrType *type, Scalars *scalars) {
    list_scalars(type, 0, scalars);
    for (int i = 0; i < scalars->count; i++) {
        Cell *cell = &scalars->cells[i];
        cell->value =
            place_load(walk, term_plus(walk->terms, address, cell->offset), cell->type, NULL);
    }
    walk->steps += scalars->count;
}

static Term *summarise(Walk *walk, Term *address, const Scalars *scalars) {
    static const char key = 0;
    Term *values[MOST_SCALARS + 1];
    int count = 0;
    for (; count < scalars->count; count++)
        values[count] = scalars->cells[count].value;
    if (scalars->is_partial)
        values[count++] = place_load(walk, address, &type_int, NULL);
    return unknown_function(walk->analysis, &key, &type_size, TRAIT_REAL, values, count);
}

Term *place_summary(Walk *walk, Term *address, const IrType *type) {
    Scalars scalars = {0};
    load_scalars(walk, address, type, &scalars);
    return summarise(walk, address, &scalars);
}

static void copy_known_cells(Walk *walk, Term *to, Pointer from, const Contents *source,
                             Term *bytes) {
    if (!from.object || !term_is_constant(from.offset) || is_communal(walk, from.object))
        return;
    for (int i = 0; i < source->count; i++) {
        const Cell *cell = &source->cells[i];
        int64_t offset = cell->offset - from.offset->value;
        if (offset >= 0 && offset + cell->type->size <= bytes->high)
            place_store(walk, term_plus(walk->terms, to, offset), cell->type, cell->value, NULL);
    }
    walk->steps += source->count;
}

void place_copy_bytes(Walk *walk, Term *to, Term *from, Term *bytes) {
    Pointer source = pointer_resolve(walk, from, NULL);
    const Contents *contents = source.object ? contents_of(walk, source.object) : NULL;
    place_forget(walk, to, bytes, walk->run ? place_load(walk, from, &type_int, NULL) : NULL);
    copy_known_cells(walk, to, source, contents, bytes);
}

typedef struct {
    const IrVariable *variable;
    GPtrArray *fields; // of IrExpr
    int whole_uses;
} FieldUses;

static bool note_field_use(const IrExpr *expr, void *data) {
    FieldUses *uses = data;
    if (expr->kind == EXPR_FIELD && expr->operands[0]->kind == EXPR_VARIABLE &&
        expr->operands[0]->variable == uses->variable) {
        g_ptr_array_add(uses->fields, (void *)expr);
        return false;
    }
    uses->whole_uses += expr->variable == uses->variable;
    return true;
}

// Of a struct that a kernel copies into a variable, the compiler loads only the members in use.
static void record_read(Walk *walk, Term *from, const IrType *type, const IrExpr *copy) {
    IrExpr read = *copy;
    read.operands = &copy->operands[copy->operand_count - 1];
    const IrExpr *target = copy->operands[0];
    g_autoptr(GPtrArray) fields = g_ptr_array_new();
    FieldUses uses = {target->variable, fields, 0};
    if (walk->run && walk_is_recording(walk) && copy->kind == EXPR_COPY &&
        target->kind == EXPR_VARIABLE && target->variable->storage == STORAGE_LOCAL &&
        target->variable->name)
        visit_expressions(walk->frame->function->body, note_field_use, &uses);
    if (uses.whole_uses != 1 || fields->len == 0) {
        record_access(walk, ACCESS_READ, from, type->size, NULL, &read);
        return;
    }
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < fields->len; i++) {
        const IrExpr *field = fields->pdata[i];
        Term *address = term_plus(walk->terms, from, field->integer);
        if (!g_hash_table_add(seen, address))
            continue;
        IrExpr *member = arena_copy(walk->store.arena, field, sizeof *field);
        member->operands = &copy->operands[1];
        member->text = NULL;
        read.operands = &member;
        record_access(walk, ACCESS_READ, address, field->type->element->size, NULL, &read);
    }
}

// Compilers build a local that is returned in the caller's place, and CUTLASS's launch
// configuration, which points at its own attributes, relies on that.
static bool returns_local(const Walk *walk, const IrExpr *copy) {
    if (!copy || copy->kind != EXPR_COPY || !walk->frame->function ||
        !walk->frame->function->result)
        return false;
    const IrExpr *to = copy->operands[0], *from = copy->operands[1];
    return to->kind == EXPR_LOAD && to->operands[0]->variable == walk->frame->function->result &&
           from->kind == EXPR_VARIABLE && from->variable->storage == STORAGE_LOCAL;
}

static void move_inner_pointers(Walk *walk, Term *to, Term *from, const Scalars *scalars) {
    for (int i = 0; i < scalars->count; i++) {
        const Cell *cell = &scalars->cells[i];
        if (cell->type->kind == TYPE_POINTER && (cell->value->traits & TRAIT_ADDRESS) &&
            term_is_constant(term_sub(walk->terms, cell->value, from)))
            place_store(walk, term_plus(walk->terms, to, cell->offset), cell->type,
                        term_add(walk->terms, to, term_sub(walk->terms, cell->value, from)), NULL);
    }
}

void place_copy(Walk *walk, Term *to, Term *from, const IrType *type, const IrExpr *at) {
    Scalars scalars = {0};
    load_scalars(walk, from, type, &scalars);
    Pointer source = pointer_resolve(walk, from, NULL);
    const Contents *contents = source.object ? contents_of(walk, source.object) : NULL;
    Term *bytes = term_constant(walk->terms, type->size);
    Term *value = walk->run ? summarise(walk, from, &scalars) : NULL;
    // A larger copy may only rename registers.
    if (at && walk->trace && type->size == 2 * type_int.size)
        accumulator_read(walk, from, at->span);
    if (at && (scalars.count || scalars.is_partial)) {
        record_read(walk, from, type, at);
        record_access(walk, ACCESS_WRITE, to, type->size, value, at);
    }
    if (scalars.is_partial)
        place_forget(walk, to, bytes, value);
    for (int i = 0; i < scalars.count; i++)
        place_store(walk, term_plus(walk->terms, to, scalars.cells[i].offset),
                    scalars.cells[i].type, scalars.cells[i].value, NULL);
    // The source's own cells also cover unions and the private members of library structs.
    if (scalars.is_partial || (contents && contents->count > 0 && type->field_count > 0))
        copy_known_cells(walk, to, source, contents, bytes);
    if (!walk->run && returns_local(walk, at))
        move_inner_pointers(walk, to, from, &scalars);
}
