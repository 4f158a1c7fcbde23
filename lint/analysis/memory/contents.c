#include "lint/analysis/memory/contents.h"

enum { BITS = 4, BRANCHES = 1 << BITS, LEVELS = 6 };

typedef struct {
    Object *object;
    const Contents *contents;
} Entry;

// A trie over object numbers, whose last level holds entries.
struct MemoryNode {
    const Store *store;
    unsigned epoch;
    void *children[BRANCHES];
};

static Contents *contents_with_room(Arena *arena, Term *background, int capacity) {
    Contents *contents = arena_alloc(arena, sizeof(Contents) + sizeof(Cell) * (size_t)capacity);
    contents->background = background;
    return contents;
}

const Contents *contents_new(Arena *arena, Term *background) {
    return contents_with_room(arena, background, 0);
}

static bool overlaps(const Cell *cell, int64_t low, int64_t high) {
    return cell->offset < high && low < cell->offset + MAX(cell->type->size, 1);
}

const Cell *contents_cell(const Contents *contents, int64_t offset, const IrType *type) {
    for (int i = 0; i < contents->count && contents->cells[i].offset <= offset; i++) {
        const Cell *cell = &contents->cells[i];
        if (cell->offset == offset && cell->type->size == type->size &&
            (cell->type->kind == TYPE_FLOAT) == (type->kind == TYPE_FLOAT))
            return cell;
    }
    return NULL;
}

Term *background_read(Analysis *analysis, Term *background, Term *offset, const IrType *type) {
    static const char key = 0;
    if (background == analysis->terms->zero)
        return type->kind == TYPE_FLOAT ? term_real(analysis->terms, 0) : background;
    unsigned traits = background->traits & TRAITS_UNCERTAIN & ~(TRAIT_ADDRESS | TRAIT_PLACEHOLDER);
    // Each table of pointers gets its own symbol, and so stands for its own objects.
    return unknown_function(analysis, type->kind == TYPE_POINTER ? (void *)background : &key, type,
                            traits ? traits : TRAIT_GUESS, (Term *[]){background, offset}, 2);
}

Term *contents_read(Analysis *analysis, const Contents *contents, int64_t offset,
                    const IrType *type) {
    static const char key = 0;
    const Cell *exact = contents_cell(contents, offset, type);
    if (exact)
        return exact->value;
    Term *source = contents->background;
    for (int i = 0; i < contents->count; i++) {
        const Cell *cell = &contents->cells[i];
        if (overlaps(cell, offset, offset + type->size))
            source = unknown_function(analysis, &key, &type_size, TRAIT_GUESS,
                                      (Term *[]){source, cell->value}, 2);
    }
    return background_read(analysis, source, term_constant(analysis->terms, offset), type);
}

const Contents *contents_write(Arena *arena, const Contents *contents, Cell cell) {
    Contents *result = contents_with_room(arena, contents->background, contents->count + 1);
    int64_t end = cell.offset + MAX(cell.type->size, 1);
    int i = 0;
    for (; i < contents->count && contents->cells[i].offset < end; i++)
        if (!overlaps(&contents->cells[i], cell.offset, end))
            result->cells[result->count++] = contents->cells[i];
    result->cells[result->count++] = cell;
    for (; i < contents->count; i++)
        result->cells[result->count++] = contents->cells[i];
    return result;
}

const Contents *contents_store(Store *store, const Contents *contents, Cell part) {
    const Contents *result = contents;
    int64_t size = part.type->size;
    for (int i = 0; size > 0 && i < contents->count; i++) {
        int64_t start = contents->cells[i].offset, end = start + contents->cells[i].type->size;
        if (start > part.offset || end < part.offset + size || end - start == size ||
            (part.offset - start) % size)
            continue;
        for (int64_t at = start; at + size <= end; at += size)
            result = contents_write(
                store->arena, result,
                (Cell){at, part.type, contents_read(store->analysis, contents, at, part.type)});
    }
    return contents_write(store->arena, result, part);
}

const Contents *contents_forget(Arena *arena, const Contents *contents, int64_t low, int64_t high,
                                bool keeps_pointers, Term *background) {
    Contents *result = contents_with_room(arena, background, contents->count);
    for (int i = 0; i < contents->count; i++) {
        const Cell *cell = &contents->cells[i];
        if (!overlaps(cell, low, high) || (keeps_pointers && cell->type->kind == TYPE_POINTER))
            result->cells[result->count++] = *cell;
    }
    return result;
}

static int branch(const Object *object, int level) {
    return (object->id >> (BITS * level)) & (BRANCHES - 1);
}

const Contents *memory_get(const MemoryNode *memory, const Object *object) {
    const void *node = memory;
    for (int level = LEVELS - 1; level >= 0 && node; level--)
        node = ((const MemoryNode *)node)->children[branch(object, level)];
    return node ? ((const Entry *)node)->contents : NULL;
}

static Entry *entry_new(Store *store, Object *object, const Contents *contents) {
    return contents ? arena_copy(store->arena, &(Entry){object, contents}, sizeof(Entry)) : NULL;
}

static MemoryNode *own(Store *store, MemoryNode *node) {
    if (node && node->store == store && node->epoch == store->epoch)
        return node;
    node =
        node ? arena_copy(store->arena, node, sizeof *node) : ARENA_NEW(store->arena, MemoryNode);
    node->store = store;
    node->epoch = store->epoch;
    return node;
}

void memory_set(Store *store, MemoryNode **memory, Object *object, const Contents *contents) {
    MemoryNode *node = *memory = own(store, *memory);
    for (int level = LEVELS - 1; level > 0; level--) {
        void **child = &node->children[branch(object, level)];
        node = *child = own(store, *child);
    }
    node->children[branch(object, 0)] = entry_new(store, object, contents);
}

void memory_unshare(Store *store, const MemoryNode *memory) {
    if (memory && memory->store == store && memory->epoch + 1 == store->epoch)
        store->epoch--;
}

static const Contents *merge_contents(Store *store, Term *condition, const Contents *yes,
                                      const Contents *no) {
    Analysis *analysis = store->analysis;
    Terms *terms = analysis->terms;
    Contents *result = contents_with_room(
        store->arena, term_choice(terms, condition, yes->background, no->background),
        yes->count + no->count);
    int64_t end = INT64_MIN;
    for (int i = 0, j = 0; i < yes->count || j < no->count;) {
        bool takes_yes =
            j == no->count || (i < yes->count && yes->cells[i].offset <= no->cells[j].offset);
        Cell cell = takes_yes ? yes->cells[i++] : no->cells[j++];
        if (cell.offset < end)
            continue;
        end = cell.offset + MAX(cell.type->size, 1);
        Term *other = contents_read(analysis, takes_yes ? no : yes, cell.offset, cell.type);
        cell.value = takes_yes ? term_choice(terms, condition, cell.value, other)
                               : term_choice(terms, condition, other, cell.value);
        result->cells[result->count++] = cell;
    }
    return result;
}

static Entry *merge_entries(Store *store, Term *condition, Entry *yes, Entry *no) {
    Entry *either = yes ? yes : no;
    Object *object = either->object;
    // What only one side declared or allocated does not exist on the other.
    if ((!yes || !no) && (object_is_local(object) || object->origin))
        return either;
    return entry_new(store, object,
                     merge_contents(store, condition, yes ? yes->contents : object->initial,
                                    no ? no->contents : object->initial));
}

static void *merge_level(Store *store, Term *condition, void *yes, void *no, int level) {
    if (yes == no)
        return yes;
    if (level < 0)
        return merge_entries(store, condition, yes, no);
    MemoryNode *result = own(store, NULL), *a = yes, *b = no;
    for (int i = 0; i < BRANCHES; i++)
        result->children[i] = merge_level(store, condition, a ? a->children[i] : NULL,
                                          b ? b->children[i] : NULL, level - 1);
    return result;
}

MemoryNode *memory_merge(Store *store, Term *condition, MemoryNode *yes, MemoryNode *no) {
    store->epoch++;
    return merge_level(store, condition, yes, no, LEVELS - 1);
}

static void list_changes(const void *before, const void *after, int level, GPtrArray *objects) {
    if (before == after || !after)
        return;
    if (level < 0) {
        g_ptr_array_add(objects, ((const Entry *)after)->object);
        return;
    }
    const MemoryNode *a = before, *b = after;
    for (int i = 0; i < BRANCHES; i++)
        list_changes(a ? a->children[i] : NULL, b->children[i], level - 1, objects);
}

void memory_changes(const MemoryNode *before, const MemoryNode *after, GPtrArray *objects) {
    list_changes(before, after, LEVELS - 1, objects);
}

const Contents *launch_members(Analysis *analysis, const Launch *launch, int index) {
    const Object *object = ir_is_aggregate(launch->kernel->parameters[index]->type)
                               ? object_at(analysis, launch->arguments[index])
                               : NULL;
    return object ? memory_get(launch->memory, object) : NULL;
}
