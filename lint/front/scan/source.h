// A file's text and its preprocessor directives, read without libclang.
#pragma once

#include "lint/base/arena.h"
#include "lint/front/scan/lexer.h"

enum {
    SOURCE_SIZE_LIMIT = 64 << 20,
    // In one expression. clang recurses over each, and would overflow its stack.
    SOURCE_OPERATOR_LIMIT = 20000,
};

typedef enum {
    DIRECTIVE_OTHER,
    DIRECTIVE_INCLUDE,
    DIRECTIVE_DEFINE,
    DIRECTIVE_UNDEF,
    DIRECTIVE_ONCE,
    DIRECTIVE_ERROR,
    DIRECTIVE_IF,   // #ifdef and #ifndef too, with `text` rewritten to say `defined`
    DIRECTIVE_ELIF, // #else too, as `#elif 1`
    DIRECTIVE_ENDIF,
} DirectiveKind;

static inline bool directive_is_conditional(DirectiveKind kind) {
    return kind >= DIRECTIVE_IF;
}

// What a stretch of text holds.
enum {
    HOLDS_CODE = 1,
    HOLDS_KERNEL = 2,
    HOLDS_DEVICE_CODE = 4,
    HOLDS_HOST_MARK = 8,
    HOLDS_LAUNCH = 16,
    HOLDS_TEMPLATE = 32,
    HOLDS_PARENS = 64,
    // A kernel's definition, or the longest branch of an #if that makes up the body of one.
    HOLDS_KERNEL_BODY = 128,
    HOLDS_ONLY_BODY = 256, // such a branch, where the others are stubs
    HOLDS_KERNEL_WORK = HOLDS_KERNEL_BODY | HOLDS_LAUNCH,
};

typedef struct Directive {
    DirectiveKind kind;
    const char *start; // in the source's text
    int line, end_line;
    const char *name; // DEFINE and UNDEF
    const char *text; // what follows the keyword and `name`, on one line and without comments
    bool is_in_function;
    bool starts_kernel_body;
    const struct Directive *outer;   // the #if, #elif or #else of the branch that it stands in
    const struct Directive *earlier; // ELIF and ENDIF: that of the branch that it ends
    // About the text from here to the next directive.
    unsigned holds;
    int brace_change;
    char first_code;
} Directive;

typedef struct {
    const char *file; // interned
    const char *text; // as clang should see it: rewritten, with a byte order mark blanked
    size_t size;
    const char *python; // the whole of a Python file, whose `text` is the CUDA in its strings
    bool differs_from_disk;
    const char *refusal;   // why it is no source that can be read; or NULL
    Directive *directives; // the first is a DIRECTIVE_OTHER that stands for the file's start
    int directive_count;
    unsigned holds;
} Source;

// `text` is borrowed, and has a NUL after its `size` bytes.
Source *source_new(Arena *arena, const char *file, const char *text, size_t size);

// The #if, #elif or #else of the innermost branch that holds the text after the directive; or NULL.
static inline const Directive *directive_branch(const Directive *directive) {
    return directive->kind == DIRECTIVE_IF || directive->kind == DIRECTIVE_ELIF ? directive
                                                                                : directive->outer;
}

// The directive that covers the line, or NULL.
const Directive *source_directive_at(const Source *source, int line);
