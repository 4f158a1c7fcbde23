// The search for arguments with which a template compiles. It keeps nothing of a parse.
#pragma once

#include "lint/base/arena.h"

#include <stdbool.h>
#include <stdint.h>

enum { MOST_TEMPLATE_PARAMETERS = 64 };

typedef uint64_t ParameterSet; // a bit for each

typedef struct {
    const char *text;
    int64_t number; // unless it is a type
} TemplateArgument;

typedef enum { PARAMETER_NUMBER, PARAMETER_FLAG, PARAMETER_OTHER } TemplateParameterKind;

typedef struct {
    const char *name;
    const char *before; // the instance's text since the previous argument
    TemplateParameterKind kind;
    GArray *values; // of TemplateArgument, in order of preference
} TemplateParameter;

typedef enum {
    CONSTANT_UNKNOWN,
    CONSTANT_NUMBER,
    CONSTANT_PARAMETER,
    CONSTANT_BINARY,
    CONSTANT_CHOICE,
} ConstantKind;

// A constant expression in a template.
typedef struct ConstantExpr {
    ConstantKind kind;
    int64_t value; // the number, the parameter's index, or a CXBinaryOperatorKind
    const struct ConstantExpr *operands[3];
    ParameterSet parameters; // that it depends on
} ConstantExpr;

typedef struct {
    const ConstantExpr *test;
    int weight; // what it costs if the test is known to fail
} Constraint;

typedef struct {
    GPtrArray *parameters; // of TemplateParameter
    const char *ending;    // the instance's text after the last argument
    GArray *constraints;
    GHashTable *sources; // a name in the template, to the ParameterSet that it derives from
} InstanceSpace;

typedef struct InstanceSearch InstanceSearch;

// Flags and enumerations prefer their value of the rank `flag_rank`.
InstanceSearch *instance_search_new(Arena *arena, const InstanceSpace *space, guint flag_rank);
// The instance to try, such as "fill<float, 4>"; NULL once the search has failed.
const char *instance_search_current(InstanceSearch *search);
// Goes on from the numbers and types that another search of the same space has found.
void instance_search_follow(InstanceSearch *search, const InstanceSearch *leader);
// Moves on from an instance with errors. `evidence` is a line with the first
// one's message, and then the source text that it and its notes point at.
void instance_search_reject(InstanceSearch *search, int error_count, const char *evidence);
