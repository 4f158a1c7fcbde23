// The program in a small C-like form. Everything particular to C++ is spelled out by lowering:
//
// - Every expression yields a scalar or nothing. Memory is touched only by LOAD, STORE, UPDATE,
//   COPY and ZERO, and a place is an expression that yields its address.
// - References, `this` and by-reference captures are pointers. A lambda is a struct of its
//   captures and a function that takes that struct as `this`.
// - Structs and arrays are never values. The caller builds a struct argument in a temporary and
//   passes its address, and the parameter names that storage. A struct result is built at the
//   call's `destination`, which the callee reads from its `result` variable.
// - Constructors, destructors, conversions and default arguments are explicit, and a `switch` is
//   tests and jumps to labels.
#pragma once

#include "lint/base/arena.h"
#include "lint/base/span.h"

#include <stdint.h>

typedef struct IrType IrType;
typedef struct IrExpr IrExpr;
typedef struct IrStmt IrStmt;
typedef struct IrFunction IrFunction;
typedef struct IrUnit IrUnit;

typedef enum {
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_INT, // enumerations too
    TYPE_FLOAT,
    TYPE_POINTER,
    TYPE_ARRAY,
    TYPE_STRUCT,
    TYPE_OTHER, // functions, member pointers, and what failed to parse
} IrTypeKind;

typedef struct {
    const char *name; // NULL for a base class
    int64_t offset;   // in bytes
    const IrType *type;
    // Where it is declared, if it is private to a class that writes its own constructors, and has
    // no friend, template or nested class: only the class's methods can then set it. Else no place.
    Span sealed;
} IrField;

struct IrType {
    IrTypeKind kind;
    const char *spelling; // canonical, without qualifiers, for messages
    int64_t size;         // in bytes; 0 when incomplete
    int64_t alignment;    // in bytes; 0 when not known
    bool is_signed, is_const, is_volatile;
    bool is_broken;        // a struct that did not parse, whose `size` is made up
    bool is_reference;     // a POINTER that the source spells as a reference
    const IrType *element; // POINTER and ARRAY; for a library struct, its first type argument
    int64_t count;         // ARRAY; for a library struct, its first integer argument
    // A struct of a system, toolkit or shipped header, named like a library function:
    // "std::vector". It lists its fields only if all are public, as in dim3 and std::pair.
    const char *library_name;
    IrField *fields;
    int field_count;
    // With a sealed field, the identities of its methods.
    const char **methods;
    int method_count;
    // Of a lambda, or of a user's STRUCT that a library function is given. NULL if it has none, or
    // several, as a generic lambda may.
    IrFunction *call_operator;
};

typedef enum {
    STORAGE_LOCAL,  // parameters and temporaries too
    STORAGE_GLOBAL, // host globals and statics, and constants that both sides read
    STORAGE_DEVICE,
    STORAGE_CONSTANT,
    STORAGE_MANAGED,
    STORAGE_SHARED,
    STORAGE_DYNAMIC_SHARED, // extern __shared__
} IrStorage;

static inline bool storage_is_device_symbol(IrStorage storage) {
    return storage >= STORAGE_DEVICE && storage <= STORAGE_MANAGED;
}

static inline bool storage_is_shared(IrStorage storage) {
    return storage >= STORAGE_SHARED;
}

typedef struct {
    const char *name; // NULL for a temporary
    const IrType *type;
    Span span;
    IrStorage storage;
    int slot; // LOCAL: below its function's `local_count`
    // The rest is for variables that are not LOCAL.
    const char *identity;    // as for functions
    bool is_external;        // other files can name it
    bool is_defined;         // this unit defines it, so it starts as zeros and then `initializer`
    bool is_function_static; // so `initializer` runs at the first use, and not before main
    int alignment;       // from `alignas` and its kin; 0 for none, and -1 if it was not understood
    IrExpr *initializer; // stores into the variable; may be NULL
    int initializer_local_count;
} IrVariable;

typedef enum {
    OP_ADD,
    OP_SUB,
    OP_MUL,
    OP_DIV,
    OP_REM,
    OP_SHL,
    OP_SHR,
    OP_BIT_AND,
    OP_BIT_OR,
    OP_BIT_XOR,
    OP_EQ,
    OP_NE,
    OP_LT,
    OP_LE,
    OP_GT,
    OP_GE,
    OP_NEGATE,
    OP_NOT,
    OP_COMPLEMENT,
} IrOperator;

static inline bool op_is_comparison(IrOperator op) {
    return op >= OP_EQ && op <= OP_GE;
}

// +, -, * and /.
static inline bool op_is_basic_arithmetic(IrOperator op) {
    return op <= OP_DIV;
}

typedef enum {
    BUILTIN_THREAD_IDX,
    BUILTIN_BLOCK_IDX,
    BUILTIN_BLOCK_DIM,
    BUILTIN_GRID_DIM,
} IrBuiltin;

// The leading operands of a LAUNCH. Grid and block yield the address of a dim3.
enum { LAUNCH_KERNEL, LAUNCH_GRID, LAUNCH_BLOCK, LAUNCH_SHARED, LAUNCH_STREAM, LAUNCH_ARGUMENTS };

// Below, a, b and c are the first three operands.
typedef enum {
    EXPR_INT,      // `integer`; null pointers too. `is_sizeof` marks a sizeof
    EXPR_FLOAT,    // `real`; `text` is the token if the literal stands in the source at `span`
    EXPR_STRING,   // the address of a literal of `integer` bytes
    EXPR_VARIABLE, // the address of `variable`
    EXPR_FUNCTION, // the address of `function`
    EXPR_BUILTIN,  // `builtin` along axis `integer` (0 to 2)
    EXPR_FIELD,    // address a plus `integer` bytes: the member `text` (NULL for a base)
    EXPR_INDEX,    // pointer a plus b times `integer` bytes, which may be negative
    EXPR_LOAD,     // the scalar at address a; `type` keeps the place's volatile
    EXPR_STORE,    // puts b at address a, and yields b; `type` is the place's
    // a `op`= b, computed in `subject` and stored as `type`. For a pointer, b is scaled by
    // `integer` bytes. Yields the new value, or the old one if `yields_old`.
    EXPR_UPDATE,
    EXPR_COPY,       // copies a `subject` from address b to address a; yields a
    EXPR_ZERO,       // zeroes the `subject` at address a; yields a
    EXPR_UNARY,      // `op` a
    EXPR_BINARY,     // a `op` b, both already converted; pointer minus pointer yields bytes
    EXPR_AND,        // a && b
    EXPR_OR,         // a || b
    EXPR_CHOICE,     // a ? b : c
    EXPR_CAST,       // scalar a, converted from its type to `type`
    EXPR_SEQUENCE,   // every operand in turn; yields the last
    EXPR_STATEMENTS, // runs `statements`, then yields a if there is one
    // Calls `function` with the operands, `this` first; a constructor's `this` is the place to
    // build. With no `function`, a yields the callee and the arguments follow.
    EXPR_CALL,
    EXPR_LAUNCH, // <<<...>>>; every LAUNCH_ operand is present
    EXPR_NEW,    // the address of a times `subject`, fresh from the heap and not yet constructed
    EXPR_DELETE, // releases pointer a, already destroyed
    EXPR_ASM,    // template `text`; operands are `integer` output addresses, then the inputs
    EXPR_OPAQUE, // not understood, for the reason `text`; operands: the addresses it names, or
                 // numbers it reads
} IrExprKind;

static inline bool expr_kind_writes(IrExprKind kind) {
    return kind >= EXPR_STORE && kind <= EXPR_ZERO;
}

struct IrExpr {
    IrExprKind kind;
    const IrType *type; // never NULL
    Span span;          // in a macro: where an argument is spelled, else where the macro is used
    IrExpr **operands;
    int operand_count;
    IrOperator op;
    IrBuiltin builtin;
    bool is_sizeof, yields_old;
    bool is_implicit; // CAST: the source does not spell it
    // A double FLOAT: its token may serve other types too, through a macro, a template or an alias.
    bool is_generic;
    Span *in_macro; // LAUNCH, or CAST of a pointer: where a user's macro spells it; else NULL
    int64_t integer;
    double real;
    const char *text;
    const IrType *subject;
    IrVariable *variable;
    IrFunction *function;
    IrExpr *destination; // CALL that returns a struct: where to build it, which the call yields
    IrStmt *statements;
};

typedef enum {
    STMT_BLOCK,   // `children`
    STMT_EXPR,    // `expr`
    STMT_DECLARE, // LOCAL `variable` starts its life; any initializer follows as a statement
    STMT_IF,      // `expr`, `body`, and `otherwise` or NULL
    STMT_LOOP,    // while `expr` (NULL: for ever) run `body`, then `step` if any
    STMT_BREAK,   // of the nearest LOOP
    STMT_CONTINUE,
    STMT_RETURN, // `expr` is the scalar result or NULL
    STMT_GOTO,   // `label`
    STMT_LABEL,  // `label`, unique in its function; always a child of a BLOCK
    STMT_THROW,  // the path ends, and reaches no handler
} IrStmtKind;

struct IrStmt {
    IrStmtKind kind;
    Span span;
    IrExpr *expr, *step;
    IrStmt *body, *otherwise;
    IrStmt **children;
    int child_count;
    IrVariable *variable;
    int label;
    bool tests_last;   // LOOP: do-while. A `do { } while (0)` is lowered as a BLOCK
    bool is_handler;   // IF: its test is false, and its body is a `catch` handler
    bool is_loop_head; // LABEL: a later GOTO jumps back to it
};

struct IrFunction {
    // Qualified, without template arguments or inline and versioning namespaces: "cudaMalloc",
    // "std::vector::data", "std::vector::vector", "cooperative_groups::thread_block::sync".
    const char *name;
    // Equal in two units exactly when they mean the same function or template instance. An
    // extern "C" function has the same identity in C, C++ and CUDA files.
    const char *identity;
    Span span; // of the name; the instances of a template share it
    const IrUnit *unit;
    bool is_kernel, is_device, is_host;
    bool is_external; // other files can call it
    bool is_inline;   // so a file that calls it defines it too
    bool is_instance; // of a template, or within one
    bool is_library;  // of a system, toolkit or shipped header: modelled by name, never lowered
    bool is_vendored; // of a library that is lowered, such as CuTe; what it does is shown at its
                      // caller
    bool is_method;   // the first parameter is `this`
    bool is_member;   // of a class, whether static or not
    bool is_constructor, is_noreturn;
    bool is_damaged;           // some of it failed to parse
    int launch_bound;          // threads from __launch_bounds__; 0 for none
    int cluster[3], block[3];  // from __cluster_dims__ and __block_size__; 0 for none, -1 unknown
    int64_t template_integer;  // a library function's first integer template argument, or 0
    const IrType *result_type; // never NULL
    IrVariable *result;        // a LOCAL pointer, when there is a body and the result is a struct
    IrVariable **parameters;   // present without a body too
    int parameter_count;
    int local_count;
    IrStmt *body; // NULL when out of sight
};

// A kernel, a launch or a whole file that the front end could not deliver.
typedef struct {
    Span span;
    const char *cause;
    const char *cure;
} IrGap;

typedef struct {
    Span span;
    const char *message, *option; // clang's
} IrWarning;

// An instance that the front end made of a template that had none.
typedef struct {
    Span extent; // of the template
    const char *instance;
    bool is_made_up; // the code does not give its arguments, so no build need have it
} IrTrial;

struct IrUnit {
    Arena *arena;
    const char *file;  // interned
    int arch;          // the target parsed for: 75 means sm_75
    bool is_arch_open; // the flags name no target, so the code may be meant for any GPU
    // Every function that user code defines or calls, template instances included.
    GPtrArray *functions;
    GPtrArray *globals;  // of IrVariable: all that are not LOCAL. Initializers run in this order
    GPtrArray *gaps;     // of IrGap
    GPtrArray *warnings; // of IrWarning
    GPtrArray *trials;   // of IrTrial
    // The host pass over the same file, owned by this unit. Present only where host functions
    // differ without __CUDA_ARCH__.
    IrUnit *host_pass;
};

// Such instances have a unit to themselves.
static inline bool ir_unit_is_made_up(const IrUnit *unit) {
    return unit->trials->len > 0 && ((const IrTrial *)unit->trials->pdata[0])->is_made_up;
}

IrUnit *ir_unit_new(const char *file, int arch);
void ir_unit_free(IrUnit *unit);

static inline bool ir_is_aggregate(const IrType *type) {
    return type->kind == TYPE_STRUCT || type->kind == TYPE_ARRAY;
}
