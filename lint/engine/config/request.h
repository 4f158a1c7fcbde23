// What a caller asks of the engine, and what it gets back.
#pragma once

#include <stdint.h>

#include "lint/base/finding.h"
#include "lint/engine/config/run_coverage.h"
#include "lint/engine/config/source_lines.h"

// Text that stands for a file, as an editor's unsaved buffer does. The file need not exist.
typedef struct {
    const char *path; // absolute
    const char *text;
    size_t length;
} EngineBuffer;

// Zeros are the defaults. Each list of strings ends with NULL, or is NULL.
typedef struct {
    const char *const *paths;  // files and folders; none for the files of the database
    const char *const *flags;  // as nvcc spells them
    const char *const *enable; // rule names; they override the settings
    const char *const *disable;
    const char *build_folder;  // of compile_commands.json; NULL to search for it
    int64_t grid[3], block[3]; // for kernels with no launch in sight
    const char *baseline;      // hides the findings that it records; may be NULL
    const char *new_baseline;  // gets the findings, unless the run has errors; may be NULL
    bool no_cache;
    // Named files that have nothing to do with CUDA are passed over, as they would be in a folder.
    bool skips_unrelated;
    // For a quick first answer: of the other files, it parses only a few that are not in the cache.
    bool is_preview;
    const EngineBuffer *buffers;
    int buffer_count;

    int jobs;         // workers at a time; 0 for one on each core
    int time_limit;   // seconds of processor time for a file; 0 for the default
    int memory_limit; // MiB for a worker; 0 for the default

    bool dumps_walks; // to the standard output, as the checks go
    bool dumps_ir;    // fills `ir_dump`, and checks nothing
    void (*on_progress)(void *context, const char *stage, int done, int total);
    void *context;
} EngineRequest;

typedef struct {
    // In a stable order, one for each cause, and without those that comments or the baseline hide.
    Findings *findings;
    Sources *sources; // holds the buffers too
    // Of char *: one line for each part of the job that could not be done. Unless this is empty,
    // having no findings does not mean clean.
    GPtrArray *errors;
    int file_count;       // that were checked
    int suppressed_count; // of findings, by comments
    int hidden_count;     // of findings, by the baseline
    bool is_abridged;     // a preview has left out files
    RunCoverage coverage;
    // All of interned paths.
    GPtrArray *ignored;     // the CUDA files of the folders that .gitignore or a link left out
    GPtrArray *unread;      // that may bear on the named files, but were past the budget
    GPtrArray *relied_upon; // the user's files on which the findings rest
    GString *ir_dump;
} EngineResult;
