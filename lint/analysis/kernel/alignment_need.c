#include "lint/analysis/kernel/alignment_need.h"

// What the types on the way to an address promise.
typedef struct {
    int64_t own;       // of the place itself; less than its type's in a packed struct
    int64_t structure; // of the outermost struct that it is a member of
    int64_t lead;      // its offset in that struct
} Promise;

static bool stays_in_struct(const IrExpr *expr) {
    if (expr->kind == EXPR_CAST)
        return expr->is_implicit && expr->operands[0]->kind == EXPR_FIELD;
    return expr->kind == EXPR_FIELD ||
           (expr->kind == EXPR_INDEX && stays_in_struct(expr->operands[0]));
}

static Promise promise_of(const Access *access) {
    const IrExpr *expr = access->address;
    const IrType *type = expr && expr->type->kind == TYPE_POINTER ? expr->type->element : NULL;
    if (!type || type->size != access->size || access->kind == ACCESS_ESCAPE)
        return (Promise){1, 1, 0};
    Promise promise = {MAX(type->alignment, 1), 1, 0};
    for (bool is_member = true; stays_in_struct(expr); expr = expr->operands[0]) {
        const IrType *outer = expr->operands[0]->type->element;
        is_member &= expr->kind == EXPR_FIELD;
        if (expr->kind != EXPR_FIELD)
            continue;
        promise.own = MIN(integer_gcd(promise.own, expr->integer), outer ? outer->alignment : 1);
        promise.lead += is_member ? expr->integer : 0;
        promise.structure = is_member && outer ? outer->alignment : promise.structure;
    }
    return promise;
}

static bool has_twin_at(const KernelRun *run, guint index, const Term *offset) {
    enum { NEIGHBOURS = 12 };
    const Access *access = run->accesses->pdata[index];
    for (guint i = index - MIN(index, NEIGHBOURS); i < MIN(run->accesses->len, index + NEIGHBOURS);
         i++) {
        const Access *other = run->accesses->pdata[i];
        if (other->offset == offset && other->object == access->object &&
            other->kind == access->kind && other->guard == access->guard &&
            other->size == access->size)
            return true;
    }
    return false;
}

// The compiler joins neighbouring members of an aligned struct into one wider instruction.
static int64_t joined_width(Terms *terms, const KernelRun *run, guint index, Promise promise) {
    const Access *access = run->accesses->pdata[index];
    int64_t width = access->size;
    for (; 2 * width <= promise.structure && promise.lead % (2 * width) == 0; width *= 2)
        for (int64_t next = width; next < 2 * width; next += access->size)
            if (!has_twin_at(run, index, term_plus(terms, access->offset, next)))
                return width;
    return width;
}

int64_t alignment_needed(Terms *terms, const KernelRun *run, guint index) {
    const Access *access = run->accesses->pdata[index];
    Promise promise = promise_of(access);
    int64_t need = promise.own;
    if (access->alignment)
        return access->ordering.is_scheduled ? access->alignment
                                             : MIN(access->alignment, WIDEST_ALIGNMENT);
    if (access->kind == ACCESS_ATOMIC)
        need = access->size & -access->size;
    else if (promise.own == access->size && !access->is_volatile)
        need = joined_width(terms, run, index, promise);
    return CLAMP(need, 1, WIDEST_ALIGNMENT);
}

static bool is_static_shared(const Object *object) {
    return object->variable && object->variable->storage == STORAGE_SHARED;
}

static int compare_declarations(const void *left, const void *right) {
    Span a = (*(Object *const *)left)->span, b = (*(Object *const *)right)->span;
    return a.line != b.line ? a.line - b.line : a.column - b.column;
}

// nvcc lays out the variables in use in the order of their declarations, each as its type needs.
SharedPlace shared_place(const KernelRun *run, const Object *object) {
    g_autoptr(GPtrArray) used = g_ptr_array_new();
    for (guint i = 0; i < run->accesses->len && is_static_shared(object); i++) {
        Object *other = ((const Access *)run->accesses->pdata[i])->object;
        if (is_static_shared(other) && !g_ptr_array_find(used, other, NULL))
            g_ptr_array_add(used, other);
    }
    g_ptr_array_sort(used, compare_declarations);
    SharedPlace place = {0};
    for (guint i = 0; i < used->len; i++) {
        const Object *other = used->pdata[i];
        const IrVariable *variable = other->variable;
        int64_t alignment = MAX(variable->alignment, variable->type->alignment);
        if (other->span.file != object->span.file || variable->alignment < 0 || !alignment ||
            !variable->type->size || variable->type->library_name)
            break;
        place.start = (place.start + alignment - 1) / alignment * alignment;
        if (other == object)
            return place;
        place = (SharedPlace){place.start + variable->type->size, other};
    }
    return (SharedPlace){0};
}
