#include "lint/cuda/math_libraries.h"

#include <glib.h>
#include <string.h>

#define VECTOR(name, use, length) {name, ARRAY_##use, length, NULL, NULL, false}
#define MATRIX(name, use, rows, columns) {name, ARRAY_##use, rows, columns, NULL, false}
#define FLIPPED(name, use, rows, columns, flip) {name, ARRAY_##use, rows, columns, flip, false}
#define SIDED(name) {name, ARRAY_READ, "m", "n", "side", true}
#define TABLE(name) VECTOR(name, TABLE, "batches")
#define GEMM_ARRAYS                                                                                \
    FLIPPED("A", READ, "m", "k", "opA"), FLIPPED("B", READ, "k", "n", "opB"),                      \
        MATRIX("C", ACCUMULATED, "m", "n")
#define GEMV_ARRAYS                                                                                \
    MATRIX("A", READ, "m", "n"), FLIPPED("x", READ, "n", "m", "op"),                               \
        FLIPPED("y", ACCUMULATED, "m", "n", "op")
#define COMPUTE(name, parameters, ...) {name, parameters, MATH_COMPUTE, {__VA_ARGS__}, 0}
#define COPY(name, parameters, effect, rows, columns)                                              \
    {name,                                                                                         \
     parameters,                                                                                   \
     MATH_##effect,                                                                                \
     {MATRIX("A", READ, rows, columns), MATRIX("B", WRITTEN, rows, columns)},                      \
     0}
#define TRANSFORM(name, parameters, kind)                                                          \
    {name, parameters, MATH_COMPUTE, {VECTOR("in", READ, "<"), VECTOR("out", WRITTEN, ">")}, kind}
#define PLAIN(name, parameters, effect) {name, parameters, MATH_##effect, {{0}}, 0}

enum { C2C = 0x29, R2C = 0x2a, C2R = 0x2c, Z2Z = 0x69, D2Z = 0x6a, Z2D = 0x6c };

// From cublas_api.h, cufft.h and curand.h of CUDA 13.0, and the sizes in the libraries' manuals.
static const MathCall calls[] = {
    PLAIN("cublasCreate", "new", CREATE),
    PLAIN("cublasSetStream", "handle stream", CONFIGURE),
    PLAIN("cublasSetPointerMode", "handle mode", CONFIGURE),
    PLAIN("cublasSet*Mode", "handle -", CONFIGURE),
    COPY("cublasSetVector", "n size A incA B incB", UPLOAD, "n", NULL),
    COPY("cublasSetMatrix", "m n size A ldA B ldB", UPLOAD, "m", "n"),
    COPY("cublasSetVectorAsync", "n size A incA B incB stream", UPLOAD, "n", NULL),
    COPY("cublasSetMatrixAsync", "m n size A ldA B ldB stream", UPLOAD, "m", "n"),
    COPY("cublasGetVector", "n size A incA B incB", DOWNLOAD, "n", NULL),
    COPY("cublasGetMatrix", "m n size A ldA B ldB", DOWNLOAD, "m", "n"),
    COPY("cublasGetVectorAsync", "n size A incA B incB stream", DOWNLOAD, "n", NULL),
    COPY("cublasGetMatrixAsync", "m n size A ldA B ldB stream", DOWNLOAD, "m", "n"),
    COMPUTE("cublas*scal", "handle n alpha x incx", VECTOR("x", UPDATED, "n")),
    COMPUTE("cublas?axpy", "handle n alpha x incx y incy", VECTOR("x", READ, "n"),
            VECTOR("y", UPDATED, "n")),
    COMPUTE("cublas?copy", "handle n x incx y incy", VECTOR("x", READ, "n"),
            VECTOR("y", WRITTEN, "n")),
    COMPUTE("cublas?swap", "handle n x incx y incy", VECTOR("x", UPDATED, "n"),
            VECTOR("y", UPDATED, "n")),
    COMPUTE("cublas*rot", "handle n x incx y incy alpha beta", VECTOR("x", UPDATED, "n"),
            VECTOR("y", UPDATED, "n")),
    COMPUTE("cublas?dot*", "handle n x incx y incy result", VECTOR("x", READ, "n"),
            VECTOR("y", READ, "n")),
    COMPUTE("cublas*nrm2", "handle n x incx result", VECTOR("x", READ, "n")),
    COMPUTE("cublas*asum", "handle n x incx result", VECTOR("x", READ, "n")),
    COMPUTE("cublasI?amax", "handle n x incx result", VECTOR("x", READ, "n")),
    COMPUTE("cublasI?amin", "handle n x incx result", VECTOR("x", READ, "n")),
    COMPUTE("cublas?gemv", "handle op m n alpha A ldA x incx beta y incy", GEMV_ARRAYS),
    COMPUTE("cublas?gemvStridedBatched",
            "handle op m n alpha A ldA strideA x incx stridex beta y incy stridey batches",
            GEMV_ARRAYS),
    COMPUTE("cublas?ger*", "handle m n alpha x incx y incy A ldA", VECTOR("x", READ, "m"),
            VECTOR("y", READ, "n"), MATRIX("A", UPDATED, "m", "n")),
    COMPUTE("cublas?symv", "handle - n alpha A ldA x incx beta y incy", MATRIX("A", READ, "n", "n"),
            VECTOR("x", READ, "n"), VECTOR("y", ACCUMULATED, "n")),
    COMPUTE("cublas?tr?v", "handle - - - n A ldA x incx", MATRIX("A", READ, "n", "n"),
            VECTOR("x", UPDATED, "n")),
    COMPUTE("cublas?gemm*", "handle opA opB m n k alpha A ldA B ldB beta C ldC", GEMM_ARRAYS),
    COMPUTE("cublas?gemm*StridedBatched",
            "handle opA opB m n k alpha A ldA strideA B ldB strideB beta C ldC strideC batches",
            GEMM_ARRAYS),
    COMPUTE("cublas?gemmEx", "handle opA opB m n k alpha A typeA ldA B typeB ldB beta C typeC ldC",
            GEMM_ARRAYS),
    COMPUTE("cublasGemmEx",
            "handle opA opB m n k alpha A typeA ldA B typeB ldB beta C typeC ldC compute -",
            GEMM_ARRAYS),
    COMPUTE("cublasGemmStridedBatchedEx",
            "handle opA opB m n k alpha A typeA ldA strideA B typeB ldB strideB beta C typeC ldC "
            "strideC batches compute -",
            GEMM_ARRAYS),
    COMPUTE("cublas?gemmBatched", "handle - - - - - alpha A - B - beta C - batches", TABLE("A"),
            TABLE("B"), TABLE("C")),
    COMPUTE("cublasGemmBatchedEx",
            "handle - - - - - alpha A - - B - - beta C - - batches compute -", TABLE("A"),
            TABLE("B"), TABLE("C")),
    COMPUTE("cublas?getrfBatched", "handle - A - pivots info batches", TABLE("A"),
            VECTOR("info", WRITTEN, "batches")),
    COMPUTE("cublas?getriBatched", "handle - A - pivots C - info batches", TABLE("A"), TABLE("C"),
            VECTOR("info", WRITTEN, "batches")),
    COMPUTE("cublas?syrk", "handle - op n k alpha A ldA beta C ldC",
            FLIPPED("A", READ, "n", "k", "op"), MATRIX("C", ACCUMULATED, "n", "n")),
    COMPUTE("cublas?symm", "handle side - m n alpha A ldA B ldB beta C ldC", SIDED("A"),
            MATRIX("B", READ, "m", "n"), MATRIX("C", ACCUMULATED, "m", "n")),
    COMPUTE("cublas?trsm", "handle side - - - m n alpha A ldA B ldB", SIDED("A"),
            MATRIX("B", UPDATED, "m", "n")),
    COMPUTE("cublas?trmm", "handle side - - - m n alpha A ldA B ldB C ldC", SIDED("A"),
            MATRIX("B", READ, "m", "n"), MATRIX("C", WRITTEN, "m", "n")),
    COMPUTE("cublas?geam", "handle opA opB m n alpha A ldA beta B ldB C ldC",
            FLIPPED("A", READ, "m", "n", "opA"), FLIPPED("B", ADDED, "m", "n", "opB"),
            MATRIX("C", WRITTEN, "m", "n")),
    COMPUTE("cublas?dgmm", "handle side m n A ldA x incx C ldC", MATRIX("A", READ, "m", "n"),
            FLIPPED("x", READ, "m", "n", "side"), MATRIX("C", WRITTEN, "m", "n")),

    PLAIN("cufftCreate", "new", CREATE),
    PLAIN("cufftSetStream", "handle stream", CONFIGURE),
    PLAIN("cufftPlan1d", "new n0 kind batches", PLAN),
    PLAIN("cufftMakePlan1d", "handle n0 kind batches work", PLAN),
    PLAIN("cufftPlan2d", "new n0 n1 kind", PLAN),
    PLAIN("cufftMakePlan2d", "handle n0 n1 kind work", PLAN),
    PLAIN("cufftPlan3d", "new n0 n1 n2 kind", PLAN),
    PLAIN("cufftMakePlan3d", "handle n0 n1 n2 kind work", PLAN),
    PLAIN("cufftPlanMany", "new rank sizes inembed - - outembed - - kind batches", PLAN),
    PLAIN("cufftMakePlanMany", "handle rank sizes inembed - - outembed - - kind batches work",
          PLAN),
    TRANSFORM("cufftExecC2C", "handle in out -", C2C),
    TRANSFORM("cufftExecR2C", "handle in out", R2C),
    TRANSFORM("cufftExecC2R", "handle in out", C2R),
    TRANSFORM("cufftExecZ2Z", "handle in out -", Z2Z),
    TRANSFORM("cufftExecD2Z", "handle in out", D2Z),
    TRANSFORM("cufftExecZ2D", "handle in out", Z2D),

    PLAIN("curandCreateGenerator", "new kind", CREATE),
    PLAIN("curandCreateGeneratorHost", "new kind", CREATE_ON_HOST),
    PLAIN("curandSetStream", "handle stream", CONFIGURE),
    PLAIN("curandSet*", "handle -", CONFIGURE),
    COMPUTE("curandGenerate*Normal*", "handle out pairs - -", VECTOR("out", WRITTEN, "pairs")),
    COMPUTE("curandGeneratePoisson", "handle out n -", VECTOR("out", WRITTEN, "n")),
    COMPUTE("curandGenerate*", "handle out n", VECTOR("out", WRITTEN, "n")),
};

static int count_words(const char *text) {
    int count = 1;
    for (; *text; text++)
        count += *text == ' ';
    return count;
}

const MathCall *math_call(const char *name, int parameter_count) {
    g_autofree char *stem = g_strndup(name, strcspn(name, "_"));
    for (size_t i = 0; i < G_N_ELEMENTS(calls); i++)
        if (count_words(calls[i].parameters) == parameter_count &&
            g_pattern_match_simple(calls[i].name, stem))
            return &calls[i];
    return NULL;
}

int math_parameter(const MathCall *row, const char *name) {
    const char *word = row->parameters;
    for (int index = 0; *word; index++) {
        size_t length = strcspn(word, " ");
        if (length == strlen(name) && strncmp(word, name, length) == 0)
            return index;
        word += length + (word[length] == ' ');
    }
    return -1;
}

int64_t math_type_size(int64_t type) {
    // From library_types.h, in the order of their values.
    static const int64_t sizes[] = {4, 8, 2, 1, 8, 16, 4, 2, 1, 2, 4, 8, 4, 8, 2, 4};
    return type >= 0 && type < (int64_t)G_N_ELEMENTS(sizes) ? sizes[type] : 0;
}

int64_t math_scale_size(int64_t compute) {
    // The values of cublasComputeType_t start with these, and an older call gives a cudaDataType.
    enum { HALF = 64, FLOAT = 68, DOUBLE = 70, INTEGER = 72, LAST_FLOAT = 78 };
    if (compute < HALF)
        return math_type_size(compute);
    return compute < FLOAT                          ? 2
           : compute >= DOUBLE && compute < INTEGER ? 8
           : compute <= LAST_FLOAT                  ? 4
                                                    : 0;
}

const char *plan_kind_name(int64_t kind) {
    static const char *const names[] = {
        [C2C] = "CUFFT_C2C", [R2C] = "CUFFT_R2C", [C2R] = "CUFFT_C2R",
        [Z2Z] = "CUFFT_Z2Z", [D2Z] = "CUFFT_D2Z", [Z2D] = "CUFFT_Z2D"};
    return kind >= 0 && kind < (int64_t)G_N_ELEMENTS(names) ? names[kind] : NULL;
}

bool plan_takes_reals(int64_t kind) {
    return kind == R2C || kind == D2Z;
}

bool plan_gives_reals(int64_t kind) {
    return kind == C2R || kind == Z2D;
}
