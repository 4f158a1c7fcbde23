// Where headers are looked for, and which of them are the user's.
#pragma once

#include "lint/front/flags/toolkit.h"
#include "lint/front/scan/source_tree.h"

typedef struct {
    SourceTree *sources;
    const char *main_file;
    Toolkit toolkit;
    const char *clang_folder; // holds clang's own headers, in include/; NULL if they are missing
    const char *gcc_folder;   // the GCC whose C++ headers are used; NULL if clang chooses
    // In the order of search.
    GPtrArray *quote_folders, *user_folders;
    GPtrArray *library_folders; // -isystem, and each -I that names an installed library
    GPtrArray *vendor_folders;  // those of user_folders that also hold Thrust or CUB
    GPtrArray *toolkit_folders;
    GPtrArray *default_folders; // at least those that clang searches unasked
    bool has_real_torch; // PyTorch is read from a library folder, not from the shipped declarations
    bool has_real_tvm;   // likewise, tvm-ffi
    bool prefers_project; // to the system's header, for a name in angle brackets too
    Arena *arena;
    GHashTable *found; // each answer of search_find
} Search;

typedef enum { HEADER_MISSING, HEADER_USER, HEADER_GUESSED, HEADER_SYSTEM } HeaderKind;

typedef struct {
    HeaderKind kind;
    const char *file;  // USER and GUESSED: interned
    bool is_unguarded; // SYSTEM: it declares things anew each time that it is included
} Header;

Search *search_new(Arena *arena, SourceTree *sources, const char *main_file,
                   const CompileFlags *flags);

Header search_find(const Search *search, const char *includer, const char *name, bool is_quoted);

// "3rdparty/cub/cub/cub.cuh", in a clone without its submodules, as the toolkit's "cub/cub.cuh".
// The end of `name`, or NULL.
const char *search_in_toolkit(const Search *search, const char *name);

// What the names of the libraries in a vendor folder start with. Ends with NULL.
extern const char *const search_vendored_prefixes[];

// Libraries that have no model and are lowered like the user's code, wherever they lie. Ends with
// NULL.
extern const char *const search_lowered_prefixes[];
// Whether `file` is a header of such a library, other than `main_file`. Both are interned.
bool search_is_lowered_library(const char *main_file, const char *file);

// Whether the name is that of a header of C, C++ or POSIX, which can be included in any order.
bool search_is_standard(const char *name);

bool search_library_has(const Search *search, const char *name);
// Whether a -I folder has it, leaving aside the libraries that such a folder may hold.
bool search_user_has(const Search *search, const char *name);
// Notes in the source tree whether each folder that is not the system's has it.
void search_ask_everywhere(const Search *search, const char *name);
