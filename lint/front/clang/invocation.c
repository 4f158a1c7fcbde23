#include "lint/front/clang/invocation.h"

#include "lint/front/flags/path_names.h"
#include "lint/front/scan/torch_headers.h"

#include <string.h>

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

// A guessed header is reached through a file of its name in one of these. Adding its real folder
// would expose its neighbours, which might shadow the toolkit's headers.
#define QUOTED_GUESSES MADE_UP_ROOT "/guessed/quoted"
#define ANGLED_GUESSES MADE_UP_ROOT "/guessed/angled"

void invocation_add(Invocation *invocation, const char *flag, const char *value) {
    g_ptr_array_add(invocation->arguments, (void *)flag);
    if (value)
        g_ptr_array_add(invocation->arguments, (void *)value);
}

void invocation_add_file(Invocation *invocation, const char *file, const char *text, size_t size) {
    struct CXUnsavedFile unsaved = {file, text, size};
    g_array_append_val(invocation->files, unsaved);
}

const char *const invocation_warnings[] = {"-Wshift-count-overflow",
                                           "-Wshift-count-negative",
                                           "-Wshift-overflow",
                                           "-Wfor-loop-analysis",
                                           "-Wparentheses",
                                           "-Wbitwise-conditional-parentheses",
                                           "-Wlogical-not-parentheses",
                                           "-Wtautological-overlap-compare",
                                           "-Wtautological-bitwise-compare",
                                           "-Wsizeof-pointer-div",
                                           "-Wsizeof-array-argument",
                                           "-Wsizeof-pointer-memaccess",
                                           "-Wempty-body",
                                           "-Wabsolute-value",
                                           "-Wunsequenced",
                                           "-Wxor-used-as-pow",
                                           "-Wconstant-logical-operand",
                                           "-Wliteral-conversion",
                                           "-Wreturn-stack-address",
                                           "-Wtautological-compare",
                                           "-Wbool-operation",
                                           NULL};

static void add_folders(Invocation *invocation, const char *flag, const GPtrArray *folders) {
    for (guint i = 0; i < folders->len; i++) {
        // Debian's toolkit is there, and it must stay behind the C++ library's folders.
        if (strcmp(folders->pdata[i], "/usr/include") != 0)
            invocation_add(invocation, flag, folders->pdata[i]);
    }
}

static void add_language(Invocation *invocation, const Dialect *dialect) {
    invocation_add(invocation, arena_printf(invocation->arena, "-std=%s", dialect->standard), NULL);
    if (dialect->language != LANGUAGE_CUDA) {
        invocation_add(invocation, "-x", dialect->language == LANGUAGE_C ? "c" : "c++");
        return;
    }
    invocation_add(invocation, "-x", "cuda");
    invocation_add(invocation,
                   dialect->target.arch || dialect->borrowed.arch ? "--cuda-device-only"
                                                                  : "--cuda-host-only",
                   NULL);
    // One architecture serves for all: the command-line header redefines __CUDA_ARCH__.
    invocation_add(invocation, "--cuda-gpu-arch=sm_90", NULL);
    // Given no path, the driver looks for a toolkit itself.
    invocation_add(invocation, "--cuda-path=" MADE_UP_ROOT, NULL);
    invocation_add(invocation, "-nocudainc", "-nocudalib");
    // Makes a launch call __cudaPushCallConfiguration.
    invocation_add(invocation, "-Xclang", "-target-sdk-version=12.0");
    invocation_add(invocation, "-Xclang", "-fcuda-allow-variadic-functions");
    invocation_add(invocation, "-fgpu-rdc", NULL);
}

Invocation *invocation_new(Arena *arena, const Search *search, const Dialect *dialect,
                           InvocationReach reach) {
    Invocation *invocation = ARENA_NEW(arena, Invocation);
    invocation->arena = arena;
    invocation->search = search;
    invocation->arguments = arena_list(arena);
    invocation->files = arena_adopt(arena, g_array_new(false, false, sizeof(struct CXUnsavedFile)),
                                    (GDestroyNotify)g_array_unref);
    add_language(invocation, dialect);
    // Unlike -w, this also lifts the warnings that clang alone makes errors, such as narrowing.
    invocation_add(invocation, "-Wno-everything", "-ferror-limit=0");
    for (const char *const *warning = invocation_warnings; *warning; warning++)
        invocation_add(invocation, *warning, NULL);
    invocation_add(invocation, "-fno-spell-checking", "-fdeclspec");
    invocation_add(invocation, "-fbracket-depth=256", NULL); // its default varies by version
    invocation_add(invocation, "--no-default-config", NULL);
    // With modules, clang would refuse a layer that was built with no preprocessing record.
    invocation_add(invocation, "-Xclang", "-fno-cxx-modules");
    // Debian's libclang finds only some of them by itself.
    invocation_add(invocation, "-resource-dir", search->clang_folder);
    if (search->gcc_folder)
        invocation_add(invocation, arena_printf(arena, "--gcc-install-dir=%s", search->gcc_folder),
                       NULL);
    invocation_add(invocation, "-Xclang", "-disable-pragma-debug-crash");
    invocation_add(invocation, "-D",
                   arena_printf(arena, "__CUDALINT_TOOLKIT__=%d", search->toolkit.version));
    if (reach == REACH_LIBRARIES)
        add_folders(invocation, "-isystem", search->vendor_folders);
    if (reach != REACH_TOOLKIT)
        add_folders(invocation, "-isystem", search->library_folders);
    add_folders(invocation, "-isystem", search->toolkit_folders);
    invocation_add(invocation, "-idirafter", SHIPPED_ROOT "/sdk");
    invocation_add(invocation, "-idirafter", TORCH_FOLDER);
    for (const ShippedFile *file = shipped_files; file->path; file++)
        if (!search->toolkit.include_folder ||
            !g_str_has_prefix(file->path, SHIPPED_ROOT "/builtin/"))
            invocation_add_file(invocation, file->path, file->text, strlen(file->text));
    return invocation;
}

static void add_guess(Invocation *invocation, const Guess *guess) {
    Arena *arena = invocation->arena;
    const char *folder = guess->is_quoted ? QUOTED_GUESSES : ANGLED_GUESSES;
    const char *text = strchr(guess->file, '"') || !g_path_is_absolute(guess->file)
                           ? arena_printf(arena, "#include <%s>\n", guess->file)
                           : arena_printf(arena, "#include \"%s\"\n", guess->file);
    invocation_add_file(invocation, arena_printf(arena, "%s/%s", folder, guess->name), text,
                        strlen(text));
}

void invocation_add_user_code(Invocation *invocation, const Search *search, const Scan *scan) {
    add_folders(invocation, "-iquote", search->quote_folders);
    add_folders(invocation, "-I", search->user_folders);
    for (const char *const *prefix = search_vendored_prefixes;
         search->vendor_folders->len > 0 && *prefix; prefix++)
        invocation_add(invocation, "--system-header-prefix", *prefix);
    for (const char *const *prefix = search_lowered_prefixes; *prefix; prefix++)
        invocation_add(invocation, "--no-system-header-prefix", *prefix);
    // -iquote would put these ahead of the user's -I, but only a name found in none is guessed.
    invocation_add(invocation, "-iquote", QUOTED_GUESSES);
    invocation_add(invocation, "-I", ANGLED_GUESSES);
    invocation_add(invocation, "-include", COMMAND_LINE_FILE);
    for (guint i = 0; i < scan->guesses->len; i++)
        add_guess(invocation, scan->guesses->pdata[i]);
    SourceTree *sources = search->sources;
    g_autoptr(GPtrArray) shown = g_ptr_array_copy(scan->sources, NULL, NULL);
    for (int i = 0; i < sources->unsaved_count; i++) {
        const Source *source = source_tree_read(sources, sources->unsaved[i].file);
        if (!g_ptr_array_find(shown, source, NULL))
            g_ptr_array_add(shown, (void *)source);
    }
    for (guint i = 0; i < shown->len; i++) {
        const Source *source = shown->pdata[i];
        if (source->differs_from_disk)
            invocation_add_file(invocation, source->file, source->text, source->size);
    }
}

void invocation_guard_main(Invocation *invocation, const Source *main) {
    const char *text = main->text;
    for (guint i = 0; i < invocation->files->len; i++)
        if (g_str_equal(g_array_index(invocation->files, struct CXUnsavedFile, i).Filename,
                        main->file))
            text = g_array_index(invocation->files, struct CXUnsavedFile, i).Contents;
    g_autoptr(GRegex) pragma = g_regex_new("^[ \\t]*#[ \\t]*pragma[ \\t]+once\\b",
                                           G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_auto(GStrv) parts = g_regex_split_full(pragma, text, -1, 0, 0, 2, NULL);
    if (g_strv_length(parts) < 2)
        return;
    text =
        arena_printf(invocation->arena, "%s#if !__INCLUDE_LEVEL__%s\n#endif\n", parts[0], parts[1]);
    invocation_add_file(invocation, main->file, text, strlen(text));
}

// `#pragma clang __debug` has clang print the source's own bytes, which no terminal must get.
static int divert_stderr(void) {
    int kept = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0), sink = memfd_create("clang", MFD_CLOEXEC);
    dup2(sink, STDERR_FILENO);
    close(sink);
    return kept;
}

static void restore_stderr(int kept) {
    dup2(kept, STDERR_FILENO);
    close(kept);
}

CXTranslationUnit invocation_parse(const Invocation *invocation, CXIndex index, const char *file,
                                   unsigned options) {
    CXTranslationUnit parsed = NULL;
    int kept = divert_stderr();
    enum CXErrorCode code = clang_parseTranslationUnit2(
        index, file, (const char *const *)invocation->arguments->pdata,
        (int)invocation->arguments->len, (struct CXUnsavedFile *)(void *)invocation->files->data,
        invocation->files->len, options | CXTranslationUnit_KeepGoing, &parsed);
    restore_stderr(kept);
    return code == CXError_Success ? parsed : NULL;
}

bool invocation_reparse(const Invocation *invocation, CXTranslationUnit parsed) {
    int kept = divert_stderr();
    int code = clang_reparseTranslationUnit(parsed, invocation->files->len,
                                            (struct CXUnsavedFile *)(void *)invocation->files->data,
                                            CXReparse_None);
    restore_stderr(kept);
    return code == CXError_Success;
}

const char *invocation_file_name(CXFile file) {
    if (!file)
        return NULL;
    CXString name = clang_getFileName(file);
    const char *path = path_resolve(clang_getCString(name), NULL);
    clang_disposeString(name);
    return path;
}

bool invocation_is_made_up(const char *file) {
    return g_str_has_prefix(file, MADE_UP_ROOT "/");
}
