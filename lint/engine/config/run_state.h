// The state of one run, shared by the engine's stages.
#pragma once

#include "lint/engine/config/request.h"
#include "lint/engine/config/result_store.h"
#include "lint/engine/config/settings.h"
#include "lint/front/front.h"

// A settings file and what follows from it.
typedef struct {
    Settings *settings;
    bool *enabled; // a flag for each entry of the rule registry
} Project;

// A file that the user wants checked.
typedef struct {
    const char *file; // interned, like every path here
    const Project *project;
    bool is_header;
    bool is_settled;       // a job has read it, or has failed on it
    const struct Job *job; // one that read it, or NULL
} Input;

typedef enum {
    JOB_WANTED,   // an input
    JOB_INCLUDER, // not asked for, but it includes an input that cannot stand alone
    JOB_RELATED,  // host code of a folder, which shares a name with the CUDA code
    JOB_CONTEXT,  // not asked for, but the check of another job would see it in `cudalint .`
} JobRole;

// A file that is compiled on its own.
typedef struct Job {
    const char *file;
    JobRole role;
    bool is_plain;     // its text does not mention CUDA
    bool is_consulted; // JOB_CONTEXT: it is checked too, for what that tells of the others
    // One that is not asked for is otherwise checked only where it leads to the inputs.
    bool is_checked_whole;
    const Project *project;
    CompileFlags *flags;
    // Of Span. If not NULL, the job is only for these sites of the headers that its file includes.
    GArray *sought;
    const char *translation_unit_key; // names the file and the way to read it, in the store
    const char *failure;              // why it could not be parsed or checked, as a whole line
    const char *dump;                 // the IR as text, if the request asks for it

    // Known once it is parsed.
    bool is_parsed, is_cuda, has_main;
    GPtrArray *included;
    const char *tested;           // the names in its conditions, each between blanks
    GPtrArray *translation_units; // of TranslationUnit, one for each of `units` and without it
    GVariant *units;              // encoded, for the workers that check
    GPtrArray *symbols;           // of Symbol
    GArray *settled_sites, *open_sites; // see FrontResult
    GVariant *premises;                 // see premises_finish; may be NULL
    guint64 weight;                     // see reading_budget.h
    guint64 digest;                     // of all that a check can learn from it

    // Known once it is checked.
    Findings *findings;
    Coverage *coverage;
    GVariant *links; // see linker_premises
    int check_count;
} Job;

// See reading_budget.h.
typedef struct {
    guint64 floor, allowed, spent;
    guint64 previewed; // of `spent`, what a preview has had to parse
    guint64 percent;   // of one parse, that a file of this project is expected to take
    bool has_thrust, has_cub;
    GHashTable *left_out;      // the files that it has refused at some time
    GHashTable *paid;          // the weight of each file that was admitted
    GHashTable *called_unseen; // the identities of functions whose callers are all past it
} ReadingBudget;

typedef struct {
    const EngineRequest *request;
    EngineResult *result;
    Arena *arena;
    SourceTree *tree;
    struct Projects *projects;
    GPtrArray *inputs, *jobs;
    GHashTable *input_of, *job_of; // by path
    GPtrArray *host_files;         // of folders; they do not mention CUDA, and have no job yet
    bool has_folders;
    bool covers_projects; // each path that was named is the top of one
    bool is_widened; // the callers of all the inputs' code count, and not only those of their GPU
                     // code
    ResultStore *store;  // NULL without a cache
    GHashTable *answers; // see premises_hold
    ReadingBudget budget;
    GArray *exiting_workers;
    struct ProjectIndex *index;
} Run;

// Records one line for a part of the job that cannot be done, unless it is recorded already.
void run_fail(Run *run, const char *format, ...) G_GNUC_PRINTF(2, 3);
// Whether the finding, or one of its notes, lies in an input.
bool run_is_touched_by(const Run *run, const Finding *finding);
// Notes a file that may bear on the named ones, and is past the budget.
void run_leave_out(const Run *run, const char *file);
// A path as the user would write it.
const char *run_shown(const char *path);
// The text of a file or of the buffer that stands for it; empty if it cannot be read.
GBytes *run_read(const Run *run, const char *file);
bool run_has_buffer(const Run *run, const char *file);
// Orders pointers to jobs by their paths, and so the same way whichever files were named.
int job_compare(const void *a, const void *b);
bool job_is_asked_for(const Job *job);
// Whether its check is limited to what leads to the inputs.
bool job_is_focused(const Job *job);
// Whether the file is the job's own, or one that it includes.
bool job_holds(const Job *job, const char *file);
