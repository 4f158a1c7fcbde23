// Code that failed to parse or is not understood, and the gaps that it leaves in the analysis.
#include "lint/front/clang/parse_errors.h"
#include "lint/front/lower/lowering.h"
#include "lint/front/scan/shipped_headers.h"

#include <string.h>

static IrGap *new_gap(Lowering *l, Span span, const char *cause, const char *cure) {
    IrGap *gap = ARENA_NEW(l->unit->arena, IrGap);
    *gap = (IrGap){span, cause, cure};
    return gap;
}

static ErrorKind kind_of(Lowering *l, CXDiagnostic diagnostic, const char *message) {
    if (errors_is_directive(diagnostic))
        return ERROR_DIRECTIVE;
    if (*message == '\'' && strstr(message, "' file not found"))
        return ERROR_NO_HEADER;
    if (g_str_has_prefix(message, "unterminated") || strstr(message, "missing terminating delim") ||
        strstr(message, "conflict marker"))
        return ERROR_LOSES_REST;
    if (g_str_has_prefix(message, "use of undeclared identifier"))
        return ERROR_UNDECLARED;
    const char *category = take_string(l->arena, clang_getDiagnosticCategoryText(diagnostic));
    return g_str_has_prefix(category, "Parse") || g_str_has_prefix(category, "Lexical")
               ? ERROR_SYNTAX
               : ERROR_MEANING;
}

static bool is_large_file_pointer(Lowering *l, const char *path) {
    CXFile file = file_of(&l->source, path);
    const char *text = file ? clang_getFileContents(l->source.parsed, file, NULL) : NULL;
    return text && g_regex_match_simple("^version \\S+git-lfs\\S+\\s+oid ", text, G_REGEX_RAW, 0);
}

// Libraries differ by version, and cudalint's stand-ins declare only what is commonly used.
static bool is_about_library(Lowering *l, const char *message) {
    bool has_toolkit = !clang_getFile(l->source.parsed, SHIPPED_ROOT "/builtin/cuda_runtime.h");
    return strstr(message, "'MPI_") ||
           g_regex_match_simple(
               "^no .* named "
               ".*'(thrust|cub|cuda|cooperative_groups|nvcuda|at|c10|torch|pybind11)(::|')",
               message, G_REGEX_RAW, 0) ||
           (!has_toolkit &&
            g_regex_match_simple("^(use of undeclared identifier|unknown type name|no member named "
                                 ".* in) '(cu(da|blas|rand)?[A-Z]|CU|nvtx)",
                                 message, G_REGEX_RAW, 0));
}

static bool is_python(const char *file) {
    return file && g_regex_match_simple("\\.(py|ipynb)$", file, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

// Clang says only "no matching function", and gives the reason in a note.
static bool calls_host_function(CXDiagnostic diagnostic) {
    CXDiagnosticSet notes = clang_getChildDiagnostics(diagnostic);
    unsigned count = clang_getNumDiagnosticsInSet(notes);
    bool are_of_host = count > 0;
    for (unsigned i = 0; i < count && are_of_host; i++) {
        CXString note = clang_getDiagnosticSpelling(clang_getDiagnosticInSet(notes, i));
        are_of_host = strstr(clang_getCString(note), "call to __host__ function from");
        clang_disposeString(note);
    }
    return are_of_host;
}

static ParseError *describe_error(Lowering *l, CXDiagnostic diagnostic) {
    Arena *arena = l->unit->arena;
    CXSourceLocation location = clang_getDiagnosticLocation(diagnostic);
    const char *message = take_string(arena, clang_getDiagnosticSpelling(diagnostic));
    ParseError *error = ARENA_NEW(arena, ParseError);
    IrGap *gap = &error->gap;
    *error = (ParseError){{span_of_range(&l->source, clang_getRange(location, location)), message,
                           "pass the `-arch`, `-D`, `-I` and `-std` flags of the build, or a "
                           "compile database with `-p`; if they are right, nvcc is more lenient "
                           "than cudalint's parser, so mend the error or suppress this"},
                          kind_of(l, diagnostic, message)};
    if (l->account->awaits_host_pass && !l->is_host_pass && errors_is_device_call(diagnostic))
        g_ptr_array_add(l->overruled_errors, error);
    l->lacks_library |= error->kind == ERROR_NO_HEADER;
    if (error->kind != ERROR_DIRECTIVE && is_about_library(l, message)) {
        l->lacks_library = true;
        gap->cure = "the library headers that cudalint read, which may be its own stand-ins, lack "
                    "this name; if the build's version has it, name those headers with `-I` (or "
                    "`--cuda-path` for the toolkit)";
    } else if (g_str_has_prefix(message, "use of undeclared") && is_python(gap->span.file)) {
        gap->cure =
            "cudalint joins only the strings that this file defines; if the name comes from an "
            "imported one, supply it with `-include HEADER` or `-D`, or suppress this";
    } else if (calls_host_function(diagnostic)) {
        gap->cause = arena_printf(arena, "%s, which is a host function", message);
        gap->cure = "device code can call only `__device__` functions; in place of `exit`, use "
                    "`__trap()` or `assert`";
    } else if (error->kind == ERROR_DIRECTIVE) {
        gap->cause = arena_printf(arena, "`#error %s` was reached", message);
    } else if (error->kind == ERROR_NO_HEADER) {
        int length = (int)(strstr(message, "' file not found") - message - 1);
        gap->cause = arena_printf(arena, "the header `%.*s` was not found", length, message + 1);
        gap->cure = arena_printf(
            arena, "pass the folder that holds `%.*s` with `-I`, or a compile database with `-p`",
            length, message + 1);
        l->missing_header = l->missing_header ? l->missing_header : gap;
    } else if (gap->span.line == 1 && is_large_file_pointer(l, gap->span.file)) {
        *error = (ParseError){{gap->span, "it is a Git LFS pointer, not the source",
                               "fetch the source with `git lfs pull`"},
                              ERROR_LOSES_REST};
    }
    return error;
}

void collect_errors(Lowering *l) {
    CXDiagnosticSet all = clang_getDiagnosticSetFromTU(l->source.parsed);
    for (unsigned i = 0, count = clang_getNumDiagnosticsInSet(all); i < count; i++) {
        CXDiagnostic diagnostic = clang_getDiagnosticInSet(all, i);
        if (errors_is_damage(diagnostic))
            g_ptr_array_add(l->errors, describe_error(l, diagnostic));
        collect_warning(l, diagnostic);
        clang_disposeDiagnostic(diagnostic);
    }
    clang_disposeDiagnosticSet(all);
}

const IrGap *error_within(const GPtrArray *errors, Span span) {
    for (guint i = 0; i < errors->len; i++)
        if (starts_within(((const IrGap *)errors->pdata[i])->span, span))
            return errors->pdata[i];
    return NULL;
}

// Of several absent headers, <Eigen/Dense> explains an undeclared 'Eigen'. A stray bracket needs
// none.
static const IrGap *absent_header_behind(Lowering *l, Span span) {
    const ParseError *own = (const ParseError *)error_within(l->errors, span);
    if (!own || !l->missing_header)
        return l->missing_header;
    if (own->kind == ERROR_SYNTAX && g_str_has_prefix(own->gap.cause, "extraneous"))
        return NULL;
    const char *quote = strchr(own->gap.cause, '\'');
    g_autofree char *name =
        quote ? g_ascii_strdown(quote + 1, (gssize)strcspn(quote + 1, "'")) : NULL;
    for (guint i = 0; name && strlen(name) > 2 && i < l->errors->len; i++) {
        const ParseError *error = l->errors->pdata[i];
        g_autofree char *header = error->kind == ERROR_NO_HEADER
                                      ? g_ascii_strdown(strchr(error->gap.cause, '`'), -1)
                                      : NULL;
        if (header && strstr(header, name))
            return &error->gap;
    }
    return l->missing_header;
}

// Code can also break silently, by using a declaration that broke earlier.
const IrGap *explain_damage(Lowering *l, Span span) {
    const IrGap *header = absent_header_behind(l, span), *error = header;
    if (!error)
        error = error_within(l->errors, span);
    if (!error && l->body && l->body->errors->len)
        error = l->body->errors->pdata[0];
    if (!error && l->errors->len)
        error = l->errors->pdata[0];
    if (!error)
        return new_gap(l, span, "clang could not make sense of this code",
                       "pass the flags of the file's build, or a compile database with `-p`");
    if (error == header || starts_within(error->span, span) || !error->span.file)
        return new_gap(l, error == header || !error->span.file ? span : error->span, error->cause,
                       error->cure);
    const char *cause = arena_printf(l->unit->arena, "%s, at %s:%d", error->cause,
                                     strrchr(error->span.file, '/') + 1, error->span.line);
    return new_gap(l, span, cause, error->cure);
}

static void note_flaw(Lowering *l, const IrGap *flaw) {
    Function *function = l->body->function;
    if (function && !function->flaw)
        function->flaw = flaw;
}

void note_damage(Lowering *l, Span span) {
    if (!l->body->function)
        return;
    l->body->function->ir.is_damaged = true;
    if (!l->body->function->flaw)
        note_flaw(l, explain_damage(l, span));
}

void add_gap(Lowering *l, Span span, const char *what, const IrGap *flaw) {
    for (guint i = 0; i < l->overruled_errors->len; i++)
        if (span_same_start(((const IrGap *)l->overruled_errors->pdata[i])->span, flaw->span))
            return;
    for (guint i = 0; i < l->unit->gaps->len; i++)
        if (span_same_start(((const IrGap *)l->unit->gaps->pdata[i])->span, span))
            return;
    const char *cause =
        arena_printf(l->unit->arena, "%s was not checked in full: %s", what, flaw->cause);
    g_ptr_array_add(l->unit->gaps, new_gap(l, span, cause, flaw->cure));
}

const char *gpu_work_named(const Lowering *l, const char *token) {
    static const struct {
        const char *prefix, *work;
    } starts[] = {
        {"__global__", "this kernel"},        {"<<<", "this launch"},
        {"cudaLaunchKernel", "this launch"},  {"cudaLaunchCooperativeKernel", "this launch"},
        {"cuLaunchKernel", "this launch"},    {"cudaMalloc", "this allocation"},
        {"cudaHostAlloc", "this allocation"}, {"cuMemAlloc", "this allocation"},
        {"cudaMemcpy", "this copy"},          {"cuMemcpy", "this copy"},
    };
    if (g_str_has_prefix(token, "cudaMemcpy") &&
        g_regex_match_simple("(Kind|Parms|Default|To(Host|Device))$", token, G_REGEX_RAW, 0))
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++)
        if (g_str_has_prefix(token, starts[i].prefix))
            return starts[i].work;
    // These launch kernels too, but one that a stand-in merely lacks has no model to lose.
    if (g_str_has_prefix(token, "cu") && (l->missing_header || !l->lacks_library) &&
        g_regex_match_simple("^cu(blas(?!Set|Create|Destroy|Status|Handle)([SDCZH][a-z]+[0-9]?(_v2)"
                             "?$|Gemm[A-Za-z]*Ex$)|fftExec|randGenerate)",
                             token, G_REGEX_RAW, 0))
        return "this library call";
    return g_hash_table_lookup(l->work_macros, token);
}

void note_macro(Lowering *l, CXCursor definition) {
    CXTranslationUnit parsed = l->source.parsed;
    CXToken *tokens;
    unsigned count;
    clang_tokenize(parsed, clang_getCursorExtent(definition), &tokens, &count);
    for (unsigned i = 1; i < count; i++) {
        const char *work =
            gpu_work_named(l, take_string(l->arena, clang_getTokenSpelling(parsed, tokens[i])));
        if (work)
            g_hash_table_insert(l->work_macros,
                                take_string(l->arena, clang_getCursorSpelling(definition)),
                                (void *)work);
    }
    clang_disposeTokens(parsed, tokens, count);
}

void note_lost_launch(Lowering *l, Span span) {
    note_damage(l, span);
    const IrGap *flaw = explain_damage(l, span);
    add_gap(l, flaw->span, "this launch", flaw);
}

static IrVariable *variable_named(Lowering *l, const char *name) {
    const GPtrArray *named = l->body->named;
    for (guint i = named->len; i-- > 0;)
        if (g_strcmp0(((IrVariable *)named->pdata[i])->name, name) == 0)
            return named->pdata[i];
    const CXCursor *global = g_hash_table_lookup(l->named_globals, name);
    return global && global->kind == CXCursor_VarDecl ? global_for(l, *global) : NULL;
}

static void add_functions_named(Lowering *l, const char *name, GPtrArray *addresses) {
    const GArray *overloads = g_hash_table_lookup(l->named_functions, name);
    for (guint i = 0; overloads && i < overloads->len; i++)
        g_ptr_array_add(addresses, make_function(l, g_array_index(overloads, CXCursor, i)));
}

// frame.left = columns / 10; cannot change `columns`, whatever `frame` is.
static bool is_only_read(Lowering *l, const CXToken *tokens, unsigned index, unsigned count) {
    static const char *const operators[] = {"/", "%",  "+",  "-",  "*",  "<",
                                            ">", "<=", ">=", "==", "!=", NULL};
    static const char *const changers[] = {"&", "++", "--", ">>", NULL};
    const char *sides[2] = {"", ""};
    for (unsigned side = 0, at = index - 1; side < 2; side++, at += 2)
        if (at < count)
            sides[side] =
                take_string(l->body->arena, clang_getTokenSpelling(l->source.parsed, tokens[at]));
    return !g_strv_contains(changers, sides[0]) &&
           (g_strv_contains(operators, sides[1]) ||
            (g_strv_contains(operators, sides[0]) && strchr(";),]", sides[1][0])));
}

// Adds the addresses of what the span names, and the values of the numbers that it only reads.
// Returns the GPU work that it looks like, or NULL.
static const char *read_names(Lowering *l, Span span, GPtrArray *addresses) {
    CXTranslationUnit parsed = l->source.parsed;
    CXToken *tokens;
    unsigned count;
    clang_tokenize(parsed, range_of(&l->source, span), &tokens, &count);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    const char *work = NULL;
    unsigned used = count;
    // A range that ends in white space takes in the next token.
    if (count > 1 &&
        !starts_within(span_of_range(&l->source, clang_getTokenExtent(parsed, tokens[count - 1])),
                       span))
        used--;
    for (unsigned i = 0; i < used; i++) {
        const char *text = take_string(l->body->arena, clang_getTokenSpelling(parsed, tokens[i]));
        work = work ? work : gpu_work_named(l, text);
        if (clang_getTokenKind(tokens[i]) != CXToken_Identifier)
            continue;
        IrVariable *variable = variable_named(l, text);
        // An absent macro or function may launch the kernel that it is given.
        if (!variable && !work && g_hash_table_contains(l->kernel_names, text))
            work = "this launch";
        if (!variable)
            add_functions_named(l, text, addresses);
        if (variable && variable->type->kind == TYPE_INT && is_only_read(l, tokens, i, used))
            g_ptr_array_add(addresses, make_read(l, variable));
        else if (variable && g_hash_table_add(seen, variable))
            g_ptr_array_add(addresses, variable_place(l, variable).expr);
    }
    clang_disposeTokens(parsed, tokens, count);
    // Members and captures are named without their object.
    if (l->body->self)
        g_ptr_array_add(addresses, duplicate(l, l->body->self));
    return work;
}

static IrExpr *make_opaque(Lowering *l, Span span, const IrGap *flaw, Type *type) {
    g_autoptr(GPtrArray) addresses = g_ptr_array_new();
    const char *work = read_names(l, span, addresses);
    if (work)
        add_gap(l, flaw->span, work, flaw);
    note_flaw(l, flaw);
    IrExpr *opaque = make_expr(l, EXPR_OPAQUE, is_aggregate(type) ? pointer_to(l, type) : type,
                               (int)addresses->len);
    for (guint i = 0; i < addresses->len; i++)
        opaque->operands[i] = addresses->pdata[i];
    opaque->span = span;
    opaque->text = flaw->cause;
    return opaque;
}

IrExpr *make_damaged(Lowering *l, Span span, Type *type) {
    note_damage(l, span);
    return make_opaque(l, span, explain_damage(l, span), type);
}

IrExpr *make_unsupported(Lowering *l, const char *what, Type *type) {
    Span span = l->body->span;
    // A missing header may be why a template has no instance.
    if (l->body->is_pattern ? l->missing_header != NULL : l->body->errors->len > 0)
        return make_damaged(l, span, type);
    const char *cause = arena_printf(l->unit->arena, "cudalint cannot follow %s", what);
    return make_opaque(l, span, new_gap(l, span, cause, "write it in a plainer way"), type);
}

IrExpr *make_too_deep(Lowering *l, Type *type) {
    IrExpr *opaque = make_expr(l, EXPR_OPAQUE, type, 0);
    opaque->text = "the code is nested more than " G_STRINGIFY(LOWER_NESTING_LIMIT) " levels deep";
    if (!l->body->is_too_deep) {
        IrGap *gap =
            new_gap(l, l->body->span, opaque->text, "split the statement into smaller ones");
        note_flaw(l, gap);
        add_gap(l, gap->span, "this statement", gap);
    }
    l->body->is_too_deep = true;
    return opaque;
}
