// The shapes of tensors. That of an unseen tensor has a symbol for each size that the code asks
// for.
#include "lint/analysis/models/torch.h"

#define MOST_ELEMENTS (INT64_C(1) << 40)

static Term *product(Terms *terms, Term *const *factors, int count) {
    Term *result = terms->one;
    for (int i = 0; i < count; i++)
        result = term_mul(terms, result, factors[i]);
    return result;
}

Shape *shape_of_sizes(Walk *walk, Term *const *sizes, int rank) {
    Shape *shape = ARENA_NEW(walk->store.arena, Shape);
    *shape = (Shape){.rank = rank,
                     .leading = rank,
                     .dim = term_constant(walk->terms, rank),
                     .count = product(walk->terms, sizes, rank),
                     .identity = term_constant(walk->terms, ++tensors_of(walk)->shape_count),
                     .is_whole = true};
    for (int i = 0; i < rank; i++)
        shape->first[i] = sizes[i];
    return shape;
}

Term *derived_count(Walk *walk) {
    return term_variable(walk->terms, TRAITS_DERIVED, 0, MOST_ELEMENTS, NULL);
}

Shape *shape_of_count(Walk *walk, Term *count) {
    Shape *shape = ARENA_NEW(walk->store.arena, Shape);
    *shape = (Shape){
        .rank = UNKNOWN_RANK,
        .identity = term_constant(walk->terms, ++tensors_of(walk)->shape_count),
        .dim = term_variable(walk->terms, TRAITS_DERIVED, 0, MOST_DIMS, NULL),
        .count = count ? count : term_variable(walk->terms, TRAIT_OPAQUE, 0, MOST_ELEMENTS, NULL)};
    return shape;
}

static ShapeUse *use_for(Walk *walk, uint64_t key) {
    Analysis *analysis = walk->analysis;
    ShapeUse *use = g_hash_table_lookup(walk->shape_uses, GSIZE_TO_POINTER(key));
    if (!use) {
        use = arena_copy(analysis->arena, &(ShapeUse){.rank = UNKNOWN_RANK}, sizeof *use);
        g_hash_table_insert(walk->shape_uses, GSIZE_TO_POINTER(key), use);
    }
    return use;
}

static Term *size_symbol(Walk *walk, const char *name, unsigned traits, int index) {
    return term_variable(walk->terms, traits, 0, INT32_MAX,
                         name ? arena_printf(walk->analysis->arena, "%s.size(%d)", name, index)
                              : NULL);
}

static bool has_untied_count(const ShapeUse *use) {
    // From both ends, two sizes may be one.
    return use->has_many_ranks || use->hides_count || (use->leading > 1 && use->trailing);
}

// The dimensions that nobody asks for are taken to be none, unless the code shows otherwise.
static void count_unseen(Walk *walk, Shape *shape, const char *name, unsigned traits) {
    Terms *terms = walk->terms;
    const ShapeUse *use = shape->use;
    Term *known = term_mul(terms, product(terms, shape->first, shape->leading),
                           product(terms, shape->last, shape->trailing));
    if (has_untied_count(use) && !use->launches_by_count)
        return;
    known = has_untied_count(use) ? terms->one : known;
    shape->is_whole = use->has_rest || !shape->leading || has_untied_count(use);
    if (shape->is_whole) {
        const char *format = known == terms->one ? "%s.numel()" : "the other sizes of %s";
        name = name ? arena_printf(walk->analysis->arena, format, name) : NULL;
        shape->count = term_mul(terms, known, term_variable(terms, traits, 0, MOST_ELEMENTS, name));
    } else {
        shape->count = known;
    }
}

Shape *shape_unseen(Walk *walk, uint64_t key, const char *name, unsigned traits) {
    Shape *shape = shape_of_count(walk, derived_count(walk));
    if (!key || !walk->shape_uses)
        return shape;
    ShapeUse *use = use_for(walk, key);
    bool has_rank = use->rank != UNKNOWN_RANK && !use->has_many_ranks;
    shape->leading = has_rank ? use->rank : use->leading;
    // Where the sizes and the count are not tied together, a witness may pick only one of the two.
    unsigned size_traits =
        !has_rank && has_untied_count(use) && use->launches_by_count ? TRAITS_DERIVED : traits;
    for (int i = 0; i < shape->leading; i++)
        shape->first[i] = size_symbol(walk, name, size_traits, i);
    if (has_rank) {
        shape = shape_of_sizes(walk, shape->first, use->rank);
        shape->use = use;
        return shape;
    }
    shape->trailing = use->trailing;
    for (int i = 0; i < shape->trailing; i++)
        shape->last[i] = size_symbol(walk, name, size_traits, -1 - i);
    shape->dim = term_variable(walk->terms, TRAIT_PARAMETER, 0, MOST_DIMS,
                               name ? arena_printf(walk->analysis->arena, "%s.dim()", name) : NULL);
    shape->use = use;
    count_unseen(walk, shape, name, traits);
    g_ptr_array_add(tensors_of(walk)->shapes, shape);
    return shape;
}

static void raise_to(Walk *walk, int *known, int wanted) {
    tensors_of(walk)->has_learned |= wanted > *known;
    *known = MAX(*known, wanted);
}

static void learn(Walk *walk, bool *fact) {
    tensors_of(walk)->has_learned |= !*fact;
    *fact = true;
}

bool shape_dimension(Walk *walk, const Shape *shape, Term *index, int *dimension) {
    if (!term_is_constant(index)) {
        g_autoptr(GPtrArray) symbols = term_symbols(walk->terms, index, TRAITS_ANY);
        if (symbols->len != 1 || !term_contains(walk->terms, shape->dim, symbols->pdata[0]))
            return false;
        index = term_sub(walk->terms, index, shape->dim);
        if (!term_is_constant(index) || index->value >= 0)
            return false;
    }
    if (index->value < -MOST_DIMS || index->value >= MOST_DIMS)
        return false;
    *dimension = (int)index->value + (index->value < 0 ? MAX(shape->rank, 0) : 0);
    return shape->rank == UNKNOWN_RANK || (*dimension >= 0 && *dimension < shape->rank);
}

// As in `x.dim() == 3 ? x.size(2) : 1`.
static bool follows_test_of_rank(Walk *walk, const Shape *shape, int dimension) {
    Term *path = walk->state.path;
    for (int i = 0; dimension >= 0 && i < term_conjunct_count(path); i++) {
        Term *test = term_conjunct(path, i);
        if ((dimension > 0 || test->kind != TERM_AT_MOST_ZERO) &&
            term_contains(walk->terms, test, shape->dim))
            return true;
    }
    return false;
}

static Term *size_at_unknown_index(Walk *walk, Shape *shape, Term *index) {
    static const char key = 0;
    return unknown_function(walk->analysis, &key, &type_int, TRAITS_DERIVED,
                            (Term *[]){shape->identity, index}, 2);
}

Term *shape_size(Walk *walk, Shape *shape, Term *index) {
    int dimension;
    ShapeUse *use = shape->rank == UNKNOWN_RANK ? shape->use : NULL;
    if (!shape_dimension(walk, shape, index, &dimension)) {
        if (use)
            learn(walk, &use->hides_count);
        return size_at_unknown_index(walk, shape, index);
    }
    if (use && dimension >= 0)
        raise_to(walk, &use->leading, MIN(dimension + 1 - shape->shift, MOST_DIMS));
    else if (use)
        raise_to(walk, &use->trailing, -dimension);
    if (use && follows_test_of_rank(walk, shape, dimension))
        learn(walk, &use->hides_count);
    if (dimension >= 0 ? dimension < shape->leading : -dimension <= shape->trailing)
        return dimension >= 0 ? shape->first[dimension] : shape->last[-1 - dimension];
    return size_at_unknown_index(walk, shape, term_constant(walk->terms, dimension));
}

void shape_require_rank(Walk *walk, Shape *shape, int rank) {
    ShapeUse *use = shape->use;
    rank -= shape->shift;
    if (!use || use->has_many_ranks || use->rank == rank || rank < 0 || rank > MOST_DIMS)
        return;
    tensors_of(walk)->has_learned = true;
    use->has_many_ranks = use->rank != UNKNOWN_RANK;
    use->rank = rank;
}

// Shapes that are compared are best made of the same symbols.
static void share_use(Walk *walk, ShapeUse *to, const Shape *from) {
    if (from->rank != UNKNOWN_RANK) {
        raise_to(walk, &to->leading, from->rank);
    } else if (from->use && !from->shift) {
        raise_to(walk, &to->leading, from->use->leading);
        raise_to(walk, &to->trailing, from->use->trailing);
        if (from->use->has_rest)
            learn(walk, &to->has_rest);
        if (from->use->hides_count)
            learn(walk, &to->hides_count);
    }
}

Term *shapes_equal(Walk *walk, Shape *a, Shape *b) {
    Terms *terms = walk->terms;
    if (a->rank == UNKNOWN_RANK && a->use && !a->shift)
        share_use(walk, a->use, b);
    if (b->rank == UNKNOWN_RANK && b->use && !b->shift)
        share_use(walk, b->use, a);
    bool has_rank = a->rank != UNKNOWN_RANK || b->rank != UNKNOWN_RANK;
    Term *equal = has_rank ? term_eq(terms, a->dim, b->dim) : term_eq(terms, a->count, b->count);
    for (int i = 0; i < MIN(a->leading, b->leading); i++)
        equal = term_and(terms, equal, term_eq(terms, a->first[i], b->first[i]));
    for (int i = 0; i < MIN(a->trailing, b->trailing); i++)
        equal = term_and(terms, equal, term_eq(terms, a->last[i], b->last[i]));
    return equal;
}

static int rank_tested_by(Terms *terms, Term *path, const Shape *shape) {
    for (int rank = 0; rank <= MOST_DIMS; rank++)
        if (term_has_conjunct(path, term_eq(terms, shape->dim, term_constant(terms, rank))))
            return rank;
    return UNKNOWN_RANK;
}

// The rank that every launch has checked for.
static int common_rank(Walk *walk, const Shape *shape) {
    int common = UNKNOWN_RANK;
    for (guint i = 0; i < walk->host->events->len; i++) {
        const Event *event = walk->host->events->pdata[i];
        if (event->kind != EVENT_LAUNCH)
            continue;
        int rank = rank_tested_by(walk->terms, event->path, shape);
        if (rank == UNKNOWN_RANK || (common != UNKNOWN_RANK && rank != common))
            return UNKNOWN_RANK;
        common = rank;
    }
    return common;
}

// A count that is divided exactly has factors that nobody asks for. Only a size says which.
static void learn_from_divisions(Walk *walk, const Shape *shape) {
    ShapeUse *use = shape->use;
    for (guint i = 0; use->leading && i < walk->host->divisions->len; i++) {
        const Calculation *division = walk->host->divisions->pdata[i];
        bool is_first_walk = shape->leading < use->leading;
        if (division->is_of_sum || !is_first_walk ||
            !term_contains(walk->terms, division->left, shape->count))
            continue;
        learn(walk, term_is_constant(division->right) ? &use->hides_count : &use->has_rest);
    }
}

static bool is_in_a_grid(Walk *walk, const Term *count) {
    for (guint i = 0; i < walk->host->events->len; i++) {
        const Launch *launch = ((const Event *)walk->host->events->pdata[i])->launch;
        for (int axis = 0; launch && axis < 3; axis++)
            if (term_contains(walk->terms, launch->grid[axis], count))
                return true;
    }
    return false;
}

void shapes_learn(Walk *walk) {
    const GPtrArray *shapes = walk->tensors->shapes;
    for (guint i = 0; i < shapes->len; i++) {
        Shape *shape = shapes->pdata[i];
        int rank = common_rank(walk, shape);
        if (rank != UNKNOWN_RANK)
            shape_require_rank(walk, shape, rank);
        if (shape->use->rank != UNKNOWN_RANK)
            continue;
        learn_from_divisions(walk, shape);
        // Only in the first walk is the count a symbol of its own.
        if (!shape->leading && !shape->trailing && is_in_a_grid(walk, shape->count))
            shape->use->launches_by_count = true;
    }
}
