// What each function of PyTorch does. A method and the function of its name mean the same.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// The values of c10::DeviceType, c10::ScalarType and c10::MemoryFormat that the models need.
enum { TORCH_CPU = 0, TORCH_CUDA = 1, TORCH_PRIVATE_USE = 20 };
enum { TORCH_TYPE_COUNT = 48 };
enum { TORCH_CONTIGUOUS_FORMAT = 0, TORCH_PRESERVE_FORMAT = 1 };

typedef enum {
    TORCH_OTHER_CLASS,
    TORCH_TENSOR,
    TORCH_LIST,    // ArrayRef
    TORCH_OPTIONS, // TensorOptions, and what `tensor.type()` gives
    TORCH_DEVICE,
    TORCH_TYPE_META,
    TORCH_ACCESSOR,
    TORCH_PACKED_ACCESSOR,
    TORCH_STREAM,
    TORCH_EVENT,
    TORCH_GUARD,
    TORCH_RANGE,
} TorchClass;

static inline bool torch_is_stream_class(TorchClass owner) {
    return owner >= TORCH_STREAM && owner <= TORCH_GUARD;
}

static inline bool torch_is_options_class(TorchClass owner) {
    return owner >= TORCH_OPTIONS && owner <= TORCH_TYPE_META;
}

typedef enum {
    TORCH_OPERATION, // reads and may write its tensors; nothing is known of its result

    // Of a tensor, its options, its device or its type.
    TORCH_GET_OPTIONS, // as much of them as the result can hold
    TORCH_GET_INDEX,
    TORCH_GET_ELEMENT_SIZE,
    TORCH_IS_ON, // `value` is the type of device
    TORCH_EQUAL, // `value` is 1 for !=
    TORCH_SET_PINNED,

    // Of a tensor.
    TORCH_QUERY, // changes nothing
    TORCH_DEFINED,
    TORCH_RANK,
    TORCH_COUNT,
    TORCH_BYTES,
    TORCH_SIZE,
    TORCH_SIZES,
    TORCH_STRIDE,
    TORCH_STRIDES,
    TORCH_SAME_SIZE,
    TORCH_IS_CONTIGUOUS,
    TORCH_IS_DENSE, // in some order
    TORCH_POINTER,
    TORCH_MAKE_ACCESSOR,
    TORCH_MAKE_INFO,
    TORCH_RESET,
    TORCH_WAIT,          // as TORCH_OPERATION, but the host waits for its result
    TORCH_COPY_INTO,     // waits unless its last argument is set
    TORCH_NAME_ARGUMENT, // for the checks below
    TORCH_REQUIRE,

    // Tensors with memory of their own.
    TORCH_MAKE, // from a list of sizes, or else like its tensor; `value` is 1 if it is left unset
    TORCH_MAKE_UNSIZED,
    TORCH_FROM_BLOB,
    TORCH_CLONE,
    TORCH_CONTIGUOUS,
    TORCH_CONVERT,
    TORCH_MOVE_TO, // `value` is the type of device
    TORCH_PIN,
    TORCH_RESIZE,

    // Views. `value` is 1 if the tensor itself becomes the view.
    TORCH_ALIAS,
    TORCH_RESHAPE,
    TORCH_FLATTEN,
    TORCH_SQUEEZE,
    TORCH_UNSQUEEZE,
    TORCH_TRANSPOSE,
    TORCH_PERMUTE,
    TORCH_EXPAND,
    TORCH_SELECT,
    TORCH_NARROW,
    TORCH_SLICE,

    // With no tensor.
    TORCH_CURRENT_STREAM,
    TORCH_RAW_CURRENT_STREAM, // stores it through its second argument
    TORCH_DEFAULT_STREAM,
    TORCH_POOL_STREAM,
    TORCH_EXTERNAL_STREAM,
    TORCH_SET_STREAM,
    TORCH_CURRENT_DEVICE,
    TORCH_SET_DEVICE,
    TORCH_SYNCHRONIZE,
} TorchEffect;

static inline bool torch_is_about_options(TorchEffect effect) {
    return effect >= TORCH_GET_OPTIONS && effect <= TORCH_SET_PINNED;
}

static inline bool torch_is_query(TorchEffect effect) {
    return effect >= TORCH_QUERY && effect <= TORCH_MAKE_INFO;
}

static inline bool torch_is_factory(TorchEffect effect) {
    return effect >= TORCH_MAKE && effect <= TORCH_RESIZE;
}

static inline bool torch_is_view(TorchEffect effect) {
    return effect >= TORCH_ALIAS && effect <= TORCH_SLICE;
}

static inline bool torch_is_about_streams(TorchEffect effect) {
    return effect >= TORCH_CURRENT_STREAM;
}

typedef struct {
    const char *names; // the last part of each, between spaces
    TorchEffect effect;
    int value;
} TorchModel;

// A device function that forwards to one of CUDA's.
typedef struct {
    const char *name, *intrinsic;
    const char *order; // the positions of the arguments that it hands on
    bool has_index;    // the second argument is added to the first
} TorchIntrinsic;

// NULL for any other function.
const TorchIntrinsic *torch_intrinsic(const char *name);

bool is_torch_name(const char *name);
// Whether the function offers its arguments to Python.
bool is_torch_binder(const char *name);
// `name` may be NULL.
TorchClass torch_class(const char *name);
// `name` has no namespace or class.
const TorchModel *torch_model(const char *name);
// Whether the function gives a tensor's memory, or works with streams or devices.
bool torch_reaches_cuda(const char *name);
// In bytes; 0 for a number that is no type's.
int64_t torch_element_size(int64_t type);
