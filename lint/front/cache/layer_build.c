// Compiles a layer.
#include "lint/front/cache/layer.h"
#include "lint/front/clang/system_text.h"
#include "lint/front/flags/path_names.h"
#include "lint/front/scan/shipped_headers.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define NAMELESS_NAME "cudalint-layer.pch"

typedef struct {
    const Search *search;
    CXTranslationUnit parsed;
    GHashTable *inputs, *tested; // sets of strings
    CXFile failed_file;          // has an #include that was not found
    int failed_line;
} Survey;

// Adds the names in each #if, #ifdef and #elif. It may take some from comments, which is harmless.
static void collect_tested(GHashTable *tested, const char *text, size_t size) {
    const char *end = text + size;
    for (const char *at = text; (at = memchr(at, '#', (size_t)(end - at)));) {
        do
            at++;
        while (at < end && (*at == ' ' || *at == '\t'));
        if (end - at < 4 || (memcmp(at, "if", 2) != 0 && memcmp(at, "elif", 4) != 0))
            continue;
        const char *start = at;
        while (at < end && (*at != '\n' || at[-1] == '\\' || at[-2] == '\\'))
            at++;
        g_autofree char *line = g_strndup(start, (gsize)(at - start));
        const char *cursor = line;
        for (char *name; (name = lexer_next_name(&cursor));)
            g_hash_table_add(tested, name);
    }
}

// A library may leave a size or a type to a macro of its user's, and never test for it.
static void collect_used(GHashTable *tested, const char *text) {
    for (Lexer lexer = {text, 1}; *lexer.at;) {
        Token token = lexer_next(&lexer);
        if (g_ascii_isalpha(*token.text) || *token.text == '_')
            g_hash_table_add(tested, g_strndup(token.text, token.size));
    }
}

// Adds "<name" for each header that the text may ask for.
static void collect_wanted(Survey *survey, const char *text) {
    for (const char *at = text; (at = strstr(at, "include"));) {
        at += strlen("include");
        at += g_str_has_prefix(at, "_next") ? strlen("_next") : 0;
        at += strspn(at, " \t(");
        g_autofree char *name =
            *at == '<' || *at == '"' ? g_strndup(at + 1, strcspn(at + 1, ">\"\n")) : NULL;
        if (!name || !*name || !g_hash_table_add(survey->tested, g_strconcat("<", name, NULL)))
            continue;
        // Any library's folder may come to hold it.
        for (guint i = 0; i < survey->search->library_folders->len; i++) {
            g_autofree char *path =
                g_build_filename(survey->search->library_folders->pdata[i], name, NULL);
            g_hash_table_add(survey->inputs, g_path_get_dirname(path));
        }
    }
}

static bool is_in_library_folder(const Search *search, const char *path) {
    for (guint i = 0; i < search->library_folders->len; i++)
        if (path_lies_in(path, search->library_folders->pdata[i]))
            return true;
    return false;
}

static void survey_file(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data) {
    Survey *survey = data;
    if (depth == 0)
        return;
    if (survey->failed_file && clang_File_isEqual(file, survey->failed_file)) {
        unsigned line;
        clang_getSpellingLocation(stack[depth - 1], NULL, &line, NULL, NULL);
        survey->failed_line = (int)line;
    }
    // Not made canonical: `..` after a symbolic link must keep its meaning.
    CXString name = clang_getFileName(file);
    const char *path = clang_getCString(name);
    bool is_on_disk = !g_str_has_prefix(path, SHIPPED_ROOT);
    if (!is_on_disk || g_hash_table_add(survey->inputs, g_strdup(path))) {
        size_t size = 0;
        g_autofree char *text = system_text_read(file, &size);
        if (text && is_in_library_folder(survey->search, path)) {
            collect_used(survey->tested, text);
            collect_wanted(survey, text);
        } else if (text) {
            collect_tested(survey->tested, text, size);
        }
    }
    if (is_on_disk)
        g_hash_table_add(survey->inputs, g_path_get_dirname(path));
    clang_disposeString(name);
}

static void find_missing_header(Survey *survey) {
    unsigned count = clang_getNumDiagnostics(survey->parsed);
    for (unsigned i = 0; i < count && !survey->failed_file; i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(survey->parsed, i);
        CXString message = clang_getDiagnosticSpelling(diagnostic);
        CXSourceLocation location = clang_getDiagnosticLocation(diagnostic);
        unsigned line;
        if (g_str_has_suffix(clang_getCString(message), "file not found")) {
            clang_getFileLocation(location, &survey->failed_file, &line, NULL, NULL);
            survey->failed_line = (int)line;
        }
        clang_disposeString(message);
        clang_disposeDiagnostic(diagnostic);
    }
}

// Where a layer goes. libclang saves only by name, so a nameless one passes through a folder.
typedef struct {
    const char *path;
    int nameless; // or -1
    const char *private_folder;
} Output;

static bool save_nameless(CXTranslationUnit parsed, const Output *output) {
    // An interruption must not leave the folder behind.
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
    prctl(PR_SET_PDEATHSIG, 0);
    const char *folder = output->private_folder;
    if (mkdir(folder, 0700) != 0)
        return false;
    g_autofree char *path = g_build_filename(folder, NAMELESS_NAME, NULL);
    int input =
        clang_saveTranslationUnit(parsed, path, 0) == CXSaveError_None ? open(path, O_RDONLY) : -1;
    unlink(path);
    rmdir(folder);
    ssize_t count;
    do
        count = sendfile(output->nameless, input, NULL, 1 << 30);
    while (count > 0);
    return count == 0;
}

// Runs in the child, which exits without freeing anything.
static GBytes *compile(Invocation *invocation, const char *text, const GPtrArray *folders,
                       const Output *output) {
    const char *path = output->path;
    gint64 start = g_get_real_time() - CLOCK_TICK_MICROSECONDS;
    // Each layer of a chain needs a name of its own.
    const char *file =
        arena_printf(invocation->arena, MADE_UP_ROOT "/layer-%" G_GINT64_MODIFIER "x.h",
                     (guint64)layer_checksum(text, strlen(text)));
    invocation_add_file(invocation, file, text, strlen(text));
    Survey survey = {.search = invocation->search,
                     .inputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     .tested = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    survey.parsed =
        invocation_parse(invocation, clang_createIndex(1, 0), file,
                         CXTranslationUnit_Incomplete | CXTranslationUnit_ForSerialization |
                             CXTranslationUnit_SkipFunctionBodies);
    if (!survey.parsed)
        return NULL;
    find_missing_header(&survey);
    clang_getInclusions(survey.parsed, survey_file, &survey);
    for (guint i = 0; i < folders->len; i++)
        g_hash_table_add(survey.inputs, g_strdup(folders->pdata[i]));
    Layer layer = {.path = path,
                   .inputs = (const char **)g_hash_table_get_keys_as_array(survey.inputs, NULL),
                   .tested = (const char **)g_hash_table_get_keys_as_array(survey.tested, NULL),
                   .failed_line = survey.failed_line};
    layer.input_stamp = layer_stamp(layer.inputs, start);
    bool is_done = layer.failed_line ||
                   (output->nameless >= 0
                        ? save_nameless(survey.parsed, output)
                        : clang_saveTranslationUnit(survey.parsed, path, 0) == CXSaveError_None &&
                              layer_checksum_file(path, &layer.checksum));
    return is_done ? layer_encode(&layer) : NULL;
}

static void close_descriptor(void *descriptor) {
    close(GPOINTER_TO_INT(descriptor));
}

static int nameless_file(Arena *arena) {
    int file = memfd_create("cudalint", MFD_CLOEXEC);
    if (file >= 0)
        arena_adopt(arena, GINT_TO_POINTER(file), close_descriptor);
    return file;
}

// What a child that died while saving had begun to write.
static void remove_remains(const Output *output) {
    g_autofree char *folder = output->private_folder ? g_strdup(output->private_folder)
                                                     : g_path_get_dirname(output->path);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    const char *prefix = output->private_folder ? NAMELESS_NAME : strrchr(output->path, '/') + 1;
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_str_has_prefix(name, prefix))
            unlink(path);
    }
    if (output->private_folder)
        rmdir(folder);
}

Layer *layer_build(Arena *arena, Invocation *invocation, const char *text, const GPtrArray *folders,
                   const char *path) {
    int record = nameless_file(arena);
    Output output = {path, -1, NULL};
    if (!path) {
        output.nameless = nameless_file(arena);
        output.path = arena_printf(arena, "/proc/self/fd/%d", output.nameless);
        output.private_folder = arena_printf(arena, "%s/cudalint-%d-%" G_GINT64_FORMAT,
                                             g_get_tmp_dir(), (int)getpid(), g_get_real_time());
    }
    if (record < 0 || (!path && output.nameless < 0))
        return NULL;
    pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        // The worker's handlers would report this process's end as their own.
        for (int number = 1; number < SIGRTMIN; number++)
            if (number != SIGPIPE && number != SIGHUP)
                signal(number, SIG_DFL);
        // LLVM reports a failed write there, and the caller recovers from it.
        int quiet = open("/dev/null", O_WRONLY);
        if (quiet >= 0)
            dup2(quiet, STDERR_FILENO);
        GBytes *bytes = compile(invocation, text, folders, &output);
        _exit(!bytes || write(record, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) < 0);
    }
    while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR)
        continue;
    g_autoptr(GMappedFile) mapped = g_mapped_file_new_from_fd(record, false, NULL);
    Layer *layer = mapped ? layer_decode(arena, g_mapped_file_get_contents(mapped),
                                         g_mapped_file_get_length(mapped))
                          : NULL;
    if (!layer)
        remove_remains(&output);
    return layer;
}
