// What the calls of cuBLAS, cuFFT and cuRAND do with their arguments.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    MATH_COMPUTE, // on its arrays, in its handle's stream
    MATH_UPLOAD,  // copies the first array to the second
    MATH_DOWNLOAD,
    MATH_CREATE,
    MATH_CREATE_ON_HOST, // a generator that fills host memory
    MATH_PLAN,
    MATH_CONFIGURE, // stores its `stream` or `mode`, if it has one, in the handle
} MathEffect;

typedef enum {
    ARRAY_READ,
    ARRAY_WRITTEN,
    ARRAY_UPDATED,
    ARRAY_ADDED,       // read unless `beta` is zero
    ARRAY_ACCUMULATED, // that, and written; it must not be one of the inputs
    ARRAY_TABLE,       // of pointers, one for each batch
} ArrayUse;

// A column-major matrix, or with no `ld` parameter a vector of `rows` items. Each field names a
// parameter; `rows` may also be "<" or ">", for a plan's input or output.
typedef struct {
    const char *name;
    ArrayUse use;
    const char *rows, *columns;
    const char *flip; // swaps the two when it is not zero; may be NULL
    bool is_square;
} MathArray;

enum { MOST_MATH_ARRAYS = 3 };

// These names of parameters have a meaning of their own:
//   handle, new      the handle, and where to put a new one
//   alpha, beta      scalars that are read on the side that the pointer mode says
//   result           likewise written
//   ldA, incA, strideA, typeA    of the array A, with `batches`; `size` is that of any item
//   compute          the precision of the work, and of alpha and beta
//   kind             a generator's or a plan's type
//   pairs            a count that a pseudorandom generator needs to be even
typedef struct {
    const char *name;       // may hold * and ?; without the _v2 and _64 of the real symbol
    const char *parameters; // their names, in order
    MathEffect effect;
    MathArray arrays[MOST_MATH_ARRAYS];
    int plan_kind; // the cufftType that its plan must have
} MathCall;

enum {
    POINTER_MODE_HOST = 0,
    POINTER_MODE_DEVICE = 1,
    FIRST_QUASIRANDOM_KIND = 200,
};

// NULL for a function that has no row with that many parameters.
const MathCall *math_call(const char *name, int parameter_count);
// -1 if the row has no such parameter.
int math_parameter(const MathCall *row, const char *name);
// The bytes of a cudaDataType; 0 if it is not known.
int64_t math_type_size(int64_t type);
// The bytes of a real `alpha` for a compute type; 0 if it is not known.
int64_t math_scale_size(int64_t compute);
// "CUFFT_R2C"; NULL for a number that is no cufftType.
const char *plan_kind_name(int64_t kind);
bool plan_takes_reals(int64_t kind);
bool plan_gives_reals(int64_t kind);
