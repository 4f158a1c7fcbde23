// Strides, and the tensors that share another's memory.
#include "lint/analysis/models/torch.h"

#include <string.h>

// The sizes and strides of a view in the making. With no rank, they are the leading ones.
typedef struct {
    int count;
    Term *sizes[MOST_DIMS + 1], *strides[MOST_DIMS + 1];
} Layout;

Term *dense_stride(Walk *walk, const Shape *shape, int dimension) {
    Term *stride = walk->terms->one;
    for (int i = dimension + 1; i < shape->leading; i++)
        stride = term_mul(walk->terms, stride, shape->first[i]);
    return stride;
}

static bool is_contiguous(Walk *walk, const Tensor *tensor) {
    return term_is_true(state_decide(walk, tensor->is_contiguous));
}

// NULL if it is not known.
static Term *known_stride(Walk *walk, const Tensor *tensor, int dimension) {
    if (tensor->shape->rank == UNKNOWN_RANK)
        return dimension == -1 && is_contiguous(walk, tensor) ? walk->terms->one : NULL;
    return is_contiguous(walk, tensor) ? dense_stride(walk, tensor->shape, dimension)
                                       : tensor->strides[dimension];
}

Term *tensor_stride(Walk *walk, Tensor *tensor, Term *index) {
    static const char key = 0;
    g_hash_table_add(walk->tensors->strides_read, tensor->is_contiguous);
    int dimension;
    bool is_fixed = shape_dimension(walk, tensor->shape, index, &dimension);
    Term *known = is_fixed ? known_stride(walk, tensor, dimension) : NULL;
    if (known)
        return known;
    if (!is_fixed || is_contiguous(walk, tensor) || tensor->strided_by)
        return unknown_function(walk->analysis, &key, &type_size, TRAITS_DERIVED,
                                (Term *[]){tensor->shape->identity, index}, 2);
    Term **own = &tensor->free_strides[dimension + MOST_DIMS];
    if (!*own)
        *own = term_variable(walk->terms, tensor->is_contiguous->traits, 0, INT64_C(1) << 40,
                             tensor->name ? arena_printf(walk->analysis->arena, "%s.stride(%d)",
                                                         tensor->name, dimension)
                                          : NULL);
    return *own;
}

// False if the rank is unknown and `last`, which the view needs, counts from the end.
static bool layout_of(Walk *walk, const Tensor *tensor, int last, Layout *layout) {
    Shape *shape = tensor->shape;
    if (last < 0)
        return false;
    layout->count = shape->rank != UNKNOWN_RANK ? shape->rank : MAX(shape->leading, last + 1);
    for (int i = 0; i < layout->count; i++) {
        layout->sizes[i] = shape_size(walk, shape, term_constant(walk->terms, i));
        layout->strides[i] = known_stride(walk, tensor, i);
    }
    return true;
}

static Tensor *view_of(const Call *call, const Tensor *tensor, Shape *shape) {
    return tensor_copy(call->walk, &(Tensor){.shape = shape,
                                             .options = tensor->options,
                                             .storage = tensor->storage,
                                             .offset = tensor->offset,
                                             .is_defined = tensor->is_defined,
                                             .is_contiguous = tensor->is_contiguous,
                                             .name = tensor->name,
                                             .strided_by = tensor->strided_by});
}

// `count` is the view's, for when its rank is unknown; NULL if that is unknown too.
static Tensor *view_with(const Call *call, const Tensor *tensor, const Layout *layout, int added,
                         Term *count) {
    Walk *walk = call->walk;
    const Shape *old = tensor->shape;
    if (layout->count > MOST_DIMS)
        return view_of(call, tensor, shape_of_count(walk, count));
    Shape *shape = shape_of_sizes(walk, layout->sizes, layout->count);
    Tensor *view = view_of(call, tensor, shape);
    if (old->rank != UNKNOWN_RANK) {
        memcpy(view->strides, layout->strides, sizeof view->strides);
        return view;
    }
    shape->rank = UNKNOWN_RANK;
    shape->dim = term_plus(walk->terms, old->dim, added);
    shape->count = count ? count : derived_count(walk);
    shape->is_whole = count && old->is_whole;
    shape->use = old->use;
    shape->shift = old->shift + added;
    return view;
}

static Tensor *with_same_count(const Call *call, const Tensor *tensor) {
    Shape *shape = shape_of_count(call->walk, tensor->shape->count);
    shape->is_whole = tensor->shape->is_whole;
    return view_of(call, tensor, shape);
}

// Such a view is contiguous only for some sizes, such as 1.
static Tensor *strided(const Call *call, Tensor *view) {
    view->is_contiguous = term_variable(call->walk->terms, TRAIT_PARAMETER, 0, 1, NULL);
    view->strided_by = method_name(call);
    return view;
}

static Tensor *with_nothing_known(const Call *call, const Tensor *tensor) {
    Tensor *view = view_of(call, tensor, shape_of_count(call->walk, derived_count(call->walk)));
    view->offset = term_variable(call->walk->terms, TRAITS_DERIVED, 0, INT32_MAX, NULL);
    view->is_contiguous = term_variable(call->walk->terms, TRAIT_OPAQUE, 0, 1, NULL);
    return view;
}

static Shape *asked_shape(const Call *call) {
    TorchClass kind = class_of(argument_type(call, 1));
    return kind == TORCH_TENSOR ? tensor_argument(call, 1)->shape
           : kind == TORCH_LIST ? shape_of_list(call, 1)
                                : NULL;
}

// rows * cols == rows * 64 is taken as cols == 64, since an empty tensor has no element to miss.
static Term *products_equal(Terms *terms, Term *a, Term *b) {
    g_autoptr(GPtrArray) sizes = term_symbols(terms, a, TRAITS_UNCERTAIN);
    for (guint i = 0; i < sizes->len; i++) {
        Term *size = sizes->pdata[i];
        Term *left = term_replace(terms, a, size, terms->one),
             *right = term_replace(terms, b, size, terms->one);
        if (term_mul(terms, left, size) == a && term_mul(terms, right, size) == b) {
            a = left;
            b = right;
        }
    }
    return term_eq(terms, a, b);
}

// Unlike `view`, `reshape` and `flatten` make a contiguous copy where no view can be had.
static Tensor *view_or_copy(const Call *call, const Tensor *tensor, Tensor *view) {
    if (!is_contiguous(call->walk, tensor) &&
        (tensor->strided_by || !g_str_has_prefix(method_name(call), "view")))
        view->is_contiguous = term_variable(call->walk->terms, TRAIT_OPAQUE, 0, 1, NULL);
    return view;
}

static Tensor *reshape(const Call *call, Tensor *tensor) {
    Walk *walk = call->walk;
    Shape *shape = asked_shape(call);
    if (!shape) { // as another type
        Tensor *view = with_nothing_known(call, tensor);
        read_options(call, 1, &view->options);
        tensor->storage->memory->count = NULL;
        return view;
    }
    for (int i = 0; i < shape->rank; i++) {
        if (shape->first[i] != term_constant(walk->terms, -1))
            continue;
        Term *sizes[MOST_DIMS], *others = term_scale(walk->terms, shape->count, -1);
        memcpy(sizes, shape->first, sizeof sizes);
        Term *count = tensor->shape->count;
        if (others == walk->terms->one ||
            (others->high > 0 && !((count->traits | others->traits) & ~TRAITS_FREE))) {
            sizes[i] = term_div(walk->terms, count, others);
            require(walk,
                    term_eq(walk->terms, term_mod(walk->terms, count, others), walk->terms->zero));
        } else {
            sizes[i] = derived_count(walk);
        }
        shape = shape_of_sizes(walk, sizes, shape->rank);
        shape->is_whole = others == walk->terms->one && tensor->shape->is_whole;
    }
    // The code has said how many elements there are, and PyTorch checks that.
    if (tensor->storage->is_given && shape->count != tensor->shape->count)
        tensor->storage->memory->count = NULL;
    if (shape->is_whole && tensor->shape->is_whole &&
        !((shape->count->traits | tensor->shape->count->traits) & TRAIT_FIXED))
        require(walk, products_equal(walk->terms, shape->count, tensor->shape->count));
    return view_or_copy(call, tensor, view_of(call, tensor, shape));
}

static Tensor *flat_view(const Call *call, Tensor *tensor) {
    Walk *walk = call->walk;
    Shape *shape = tensor->shape;
    int first, last;
    if (!shape_dimension(walk, shape, argument(call, 1), &first) ||
        !shape_dimension(walk, shape, argument(call, 2), &last))
        return with_same_count(call, tensor);
    if (shape->rank == UNKNOWN_RANK && (first != 0 || last != -1))
        return with_same_count(call, tensor);
    Layout layout = {.count = shape->rank == UNKNOWN_RANK, .sizes = {shape->count}};
    for (int i = 0; i < shape->rank; i++) {
        if (i > first && i <= last)
            layout.sizes[first] = term_mul(walk->terms, layout.sizes[first], shape->first[i]);
        else
            layout.sizes[layout.count++] = shape->first[i];
    }
    Shape *flat = shape_of_sizes(walk, layout.sizes, layout.count);
    flat->is_whole = shape->is_whole;
    return view_of(call, tensor, flat);
}

static Tensor *flatten(const Call *call, Tensor *tensor) {
    return view_or_copy(call, tensor, flat_view(call, tensor));
}

static void remove_dimension(Layout *layout, int dimension) {
    for (int i = dimension + 1; i < layout->count; i++) {
        layout->sizes[i - 1] = layout->sizes[i];
        layout->strides[i - 1] = layout->strides[i];
    }
    layout->count--;
}

static Tensor *squeeze(const Call *call, Tensor *tensor) {
    Walk *walk = call->walk;
    int dimension;
    Layout layout = {0};
    if (call->count < 2 || argument_type(call, 1)->kind != TYPE_INT ||
        !shape_dimension(walk, tensor->shape, argument(call, 1), &dimension) ||
        !layout_of(walk, tensor, dimension, &layout) || layout.sizes[dimension] != walk->terms->one)
        return with_same_count(call, tensor);
    remove_dimension(&layout, dimension);
    return view_with(call, tensor, &layout, -1, tensor->shape->count);
}

static Tensor *unsqueeze(const Call *call, Tensor *tensor) {
    Walk *walk = call->walk;
    const Term *index = argument(call, 1);
    int rank = tensor->shape->rank;
    int64_t place = !term_is_constant(index)                   ? -1
                    : index->value < 0 && rank != UNKNOWN_RANK ? index->value + rank + 1
                                                               : index->value;
    Layout layout = {0};
    if (place < 0 || place >= MOST_DIMS ||
        !layout_of(walk, tensor, MAX((int)place - 1, 0), &layout) || place > layout.count)
        return with_same_count(call, tensor);
    for (int i = layout.count++; i > place; i--) {
        layout.sizes[i] = layout.sizes[i - 1];
        layout.strides[i] = layout.strides[i - 1];
    }
    layout.sizes[place] = walk->terms->one;
    layout.strides[place] = NULL;
    return view_with(call, tensor, &layout, 1, tensor->shape->count);
}

// `order` gives the old dimension for each of the first `count` new ones.
static Tensor *rearrange(const Call *call, Tensor *tensor, const int *order, int count) {
    Layout old = {0};
    if (!layout_of(call->walk, tensor, count - 1, &old) || old.count < count)
        return strided(call, with_same_count(call, tensor));
    Layout layout = old;
    for (int i = 0; i < count; i++) {
        layout.sizes[i] = old.sizes[order[i]];
        layout.strides[i] = old.strides[order[i]];
    }
    return strided(call, view_with(call, tensor, &layout, 0, tensor->shape->count));
}

static Tensor *transpose(const Call *call, Tensor *tensor) {
    Walk *walk = call->walk;
    int a = 0, b = 1, order[MOST_DIMS];
    if (call->count == 1 && tensor->shape->rank != 1)
        shape_require_rank(walk, tensor->shape, 2);
    if (call->count > 1 && (!shape_dimension(walk, tensor->shape, argument(call, 1), &a) ||
                            !shape_dimension(walk, tensor->shape, argument(call, 2), &b)))
        a = -1;
    for (int i = 0; i < MOST_DIMS; i++)
        order[i] = i == a ? b : i == b ? a : i;
    return rearrange(call, tensor, order, MIN(a, b) < 0 ? 0 : MAX(a, b) + 1);
}

static Tensor *permute(const Call *call, Tensor *tensor) {
    const Shape *list = shape_of_list(call, 1);
    int order[MOST_DIMS], count = MAX(list->rank, 0);
    if (count)
        shape_require_rank(call->walk, tensor->shape, count);
    for (int i = 0; i < count; i++) {
        const Term *index = list->first[i];
        if (!term_is_constant(index) || index->value < -count || index->value >= count)
            return rearrange(call, tensor, order, 0);
        order[i] = (int)(index->value + count) % count;
    }
    return rearrange(call, tensor, order, count);
}

static Tensor *expand(const Call *call, Tensor *tensor) {
    Shape *shape = asked_shape(call);
    for (int i = 0; shape && i < shape->rank; i++)
        if (shape->first[i]->high < 0)
            shape = NULL;
    tensor->storage->memory->count = NULL;
    return strided(call, view_of(call, tensor, shape ? shape : shape_of_count(call->walk, NULL)));
}

// The elements from `start` along a dimension: `length` of them, or with NULL one and no dimension.
static Tensor *part_of(const Call *call, Tensor *tensor, Term *index, Term *start, Term *length) {
    Walk *walk = call->walk;
    Terms *terms = walk->terms;
    int dimension;
    Layout layout = {0};
    if (!shape_dimension(walk, tensor->shape, index, &dimension) ||
        !layout_of(walk, tensor, dimension, &layout))
        return with_nothing_known(call, tensor);
    start = start->high < 0 ? term_add(terms, start, layout.sizes[dimension]) : start;
    Term *stride = layout.strides[dimension];
    stride = stride ? stride : term_variable(terms, TRAITS_DERIVED, 0, INT32_MAX, NULL);
    if (length)
        layout.sizes[dimension] = length;
    else
        remove_dimension(&layout, dimension);
    Tensor *view = view_with(call, tensor, &layout, length ? 0 : -1, NULL);
    view->offset = term_add(terms, tensor->offset, term_mul(terms, start, stride));
    view->is_in_order = tensor->is_in_order ? tensor->is_in_order : tensor->is_contiguous;
    return dimension == 0 ? view : strided(call, view);
}

static Tensor *select_one(const Call *call, Tensor *tensor) {
    if (argument_type(call, 1)->kind != TYPE_INT)
        return with_nothing_known(call, tensor);
    Term *index = call->count == 2 ? call->walk->terms->zero : argument(call, 1);
    return part_of(call, tensor, index, argument(call, call->count - 1), NULL);
}

// A bound counts from the end if it is negative, and is clamped to the size.
static Term *slice_bound(const Call *call, int index, Term *size, Term *otherwise) {
    Walk *walk = call->walk;
    const IrType *type = argument_type(call, index);
    if (!is_optional_type(type))
        return NULL;
    Term *is_given = optional_has_value(walk, argument(call, index), type);
    if (!term_is_true(is_given))
        return term_is_false(is_given) ? otherwise : NULL;
    Term *bound = place_load(walk, argument(call, index), &type_size, NULL);
    return bound->high < 0 ? term_add(walk->terms, size, bound)
                           : term_min(walk->terms, bound, size);
}

static Tensor *slice(const Call *call, Tensor *tensor) {
    Terms *terms = call->walk->terms;
    Term *size = shape_size(call->walk, tensor->shape, argument(call, 1));
    Term *start = slice_bound(call, 2, size, terms->zero), *end = slice_bound(call, 3, size, size);
    if (!start || !end || argument(call, 4) != terms->one)
        return with_nothing_known(call, tensor);
    return part_of(call, tensor, argument(call, 1), start, term_sub(terms, end, start));
}

static Tensor *narrow(const Call *call, Tensor *tensor) {
    return part_of(call, tensor, argument(call, 1), argument(call, 2), argument(call, 3));
}

static Tensor *alias(const Call *call, Tensor *tensor) {
    return tensor_copy(call->walk, tensor);
}

Term *call_view(const Call *call, const TorchModel *model, Tensor *tensor) {
    static Tensor *(*const makers[])(const Call *, Tensor *) = {
        [TORCH_ALIAS] = alias,     [TORCH_RESHAPE] = reshape,     [TORCH_FLATTEN] = flatten,
        [TORCH_SQUEEZE] = squeeze, [TORCH_UNSQUEEZE] = unsqueeze, [TORCH_TRANSPOSE] = transpose,
        [TORCH_PERMUTE] = permute, [TORCH_EXPAND] = expand,       [TORCH_SELECT] = select_one,
        [TORCH_NARROW] = narrow,   [TORCH_SLICE] = slice};
    return (model->value ? replace_tensor : give_tensor)(call, makers[model->effect](call, tensor));
}
