// What the models of PyTorch share. A tensor variable holds a handle, which stands for a Tensor
// below. Tensors do not change, so only handles are merged at branches.
#pragma once

#include "lint/analysis/memory/tensor_memory.h"
#include "lint/analysis/models/models.h"
#include "lint/cuda/torch_api.h"

enum { MOST_DIMS = 8, UNKNOWN_RANK = -1 };
// Of a number that follows from others in a way that is not followed, so that no witness picks it.
enum { TRAITS_DERIVED = TRAIT_OPAQUE | TRAIT_FIXED };

// What the code does with a shape that it is given. One walk learns this, so that the next can make
// the count of elements from just the sizes that are asked for.
typedef struct {
    int rank;              // that it checks for; else UNKNOWN_RANK
    int leading, trailing; // how many sizes it asks for at each end
    bool has_rest;         // it divides the count by a size, so there are more dimensions
    bool hides_count;      // it does not show how the sizes make up the count
    bool has_many_ranks;
    bool launches_by_count; // a grid is made from the count
} ShapeUse;

typedef struct Shape {
    int rank;
    int leading, trailing; // how many of `first` and `last` are set; with a rank, all are leading
    Term *first[MOST_DIMS], *last[MOST_DIMS];
    Term *dim, *count;
    Term *identity; // a number of its own
    bool is_whole;  // `count` is that of all its elements, whatever sizes nobody asks for
    const char *text;
    ShapeUse *use; // of the unseen shape that this one comes from, if any
    int shift;     // how many more leading dimensions it has than that one
    Object *list;  // what `sizes()` points to
} Shape;

// A member is NULL where it is not given.
typedef struct {
    Term *device_type, *device, *type, *is_pinned, *format;
} Options;

typedef struct {
    Object *object;
    TensorMemory *memory;
    Term *device_type;
    GArray *widths;   // of the types that it is used as
    Object *holders;  // counts the tensors that keep it alive; NULL if others may hold it too
    bool is_given;    // it came from unseen code
    bool may_be_host; // a pointer was taken with no sign that the tensor is on a GPU
    Term *released;   // when its last holder has gone, and no later tensor may have reused it yet
    Span release_span;
    const CallSite *release_calls;
} Storage;

typedef struct {
    Shape *shape;
    Options options;
    Storage *storage;
    Term *offset; // in elements
    Term *is_defined, *is_contiguous;
    Term *strides[MOST_DIMS]; // set where it has a rank and they are not the dense ones
    Term *
        free_strides[2 * MOST_DIMS]; // those that the code has asked for, from dimension -MOST_DIMS
    const char *name;
    const char *strided_by;
    Term *is_in_order; // of a slice: its strides fall as a contiguous tensor's do; else NULL
} Tensor;

// The state of one walk.
typedef struct Tensors {
    GHashTable *tensors;       // by handle
    GHashTable *lists;         // Object to the Shape whose sizes it holds
    GHashTable *dlpack_arrays; // the Objects that a DLTensor points to, to its Tensor
    GHashTable *types;         // the symbols that stand for a type of element
    GHashTable *strides_read;  // the `is_contiguous` of each tensor whose strides the code heeds
    GPtrArray *shapes;         // those that are unseen
    GPtrArray *storages;
    Term *callers_device;
    int shape_count;
    bool is_entry; // the root gets its tensors from Python
    bool has_learned;
} Tensors;

static inline const IrType *held_type(const IrType *type) {
    return type->is_reference ? type->element : type;
}
TorchClass class_of(const IrType *type);
// The first argument of the class from `first` on, or -1.
int find_argument(const Call *call, TorchClass kind, int first);
// The address of a struct that the call returns, by value or by reference.
Term *result_place(const Call *call);

// torch_shapes.c
Shape *shape_of_sizes(Walk *walk, Term *const *sizes, int rank);
// `key` tells the same shape in the next walk; with 0 nothing is learned.
Shape *shape_unseen(Walk *walk, uint64_t key, const char *name, unsigned traits);
Term *derived_count(Walk *walk);
// Nothing is known but the count. With NULL that is a size like any from unseen code.
Shape *shape_of_count(Walk *walk, Term *count);
// The dimension that `index` means, counted from the end if it is negative and the rank unknown.
bool shape_dimension(Walk *walk, const Shape *shape, Term *index, int *dimension);
Term *shape_size(Walk *walk, Shape *shape, Term *index);
void shape_require_rank(Walk *walk, Shape *shape, int rank);
Term *shapes_equal(Walk *walk, Shape *a, Shape *b);
void shapes_learn(Walk *walk);

// torch_lists.c
Shape *shape_of_list(const Call *call, int index);
Term *give_sizes(const Call *call, Shape *shape);
Term *give_list(const Call *call, Term *const *items, int count);
Term *call_list(const Call *call);
Term *call_range(const Call *call, TorchClass kind);

// torch_options.c
Term *new_element_type(Walk *walk);
// Overrides `options` by what the argument says, if it is of a type that says any.
bool read_options(const Call *call, int index, Options *options);
Term *element_size_of(Walk *walk, Term *type);
Term *call_options(const Call *call, const TorchModel *model);

// dlpack.c. Each gives false or NULL for other types than DLDevice and DLDataType.
bool dlpack_read(Walk *walk, Term *place, const IrType *type, Options *options);
void dlpack_store_type(Walk *walk, Term *place, const IrType *data_type, Term *type);
Term *dlpack_give(const Call *call, Options options);
Term *dlpack_compare(const Call *call);
// The bytes in an element, if the path's tests of a DLDataType leave one answer.
Term *dlpack_element_size(Walk *walk, Term *type);

// dlpack_tensors.c. It does nothing for a parameter of another type.
void dlpack_enter(Walk *walk, const IrVariable *parameter, Term *place, uint64_t key);

// torch_tensors.c
// Those of the sizes of the tensor that has this handle.
unsigned traits_of_handle(const Term *handle);
Tensors *tensors_of(Walk *walk);
Tensor *tensor_copy(Walk *walk, const Tensor *tensor);
Term *handle_at(Walk *walk, Term *place);
Tensor *tensor_argument(const Call *call, int index);
// One of which nothing is known but what `options` gives.
Tensor *tensor_unknown(const Call *call, Options options);
Term *give_tensor(const Call *call, Tensor *tensor);
// Makes the call's own tensor `tensor`, as the methods that end in `_` do.
Term *replace_tensor(const Call *call, Tensor *tensor);
// The tensors that the argument holds may be written, resized and kept.
void tensors_escape(const Call *call, int index, bool is_written);
Term *call_tensor_special(const Call *call);

// torch_storage.c
Storage *storage_new(const Call *call, const Shape *shape, Options options, bool starts_unset);
Storage *storage_given(Walk *walk, const Shape *shape, Options options, const char *name,
                       Span span);
// `width` is that of the type that the tensor is checked for, or 0. Returns it, or what the path
// says.
int64_t storage_note_width(Walk *walk, const Tensor *tensor, int64_t width);
Term *storage_pointer(const Call *call, const Tensor *tensor, int64_t width);
void storage_hold(Walk *walk, Storage *storage, int change, Span span);
void storages_settle(Walk *walk);

// torch_checks.c
// The call throws unless `condition` holds.
void require(Walk *walk, Term *condition);
Term *call_check(const Call *call, const TorchModel *model);

// torch_views.c
Term *tensor_stride(Walk *walk, Tensor *tensor, Term *index);
Term *dense_stride(Walk *walk, const Shape *shape, int dimension);
Term *call_view(const Call *call, const TorchModel *model, Tensor *tensor);

// torch_factories.c, torch_accessors.c, torch_streams.c
Term *call_factory(const Call *call, const TorchModel *model, Tensor *source);
Term *make_accessor(const Call *call, Tensor *tensor);
Term *call_accessor(const Call *call, TorchClass kind);
Term *call_stream_class(const Call *call, TorchClass kind);
Term *call_stream_function(const Call *call, const TorchModel *model);
void wait_for_current_stream(const Call *call);
void queue_in_current_stream(const Call *call);
// A copy that does not block. Its work is queued in the current stream.
void queue_copy(const Call *call, const Tensor *to, const Tensor *from);
