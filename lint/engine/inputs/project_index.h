// The project's files around a given one, and the names in their text. It finds the few that are
// worth parsing for the sake of a file that was named alone.
#pragma once

#include "lint/engine/config/run_state.h"
#include "lint/engine/inputs/text_scan.h"

typedef struct ProjectIndex ProjectIndex;

// Lives as long as the run.
ProjectIndex *project_index_new(Run *run);
// The same, but it also lists the files that the settings exclude.
ProjectIndex *project_index_with_excluded(const ProjectIndex *index);
// Keeps what has been read for later runs.
void project_index_save(ProjectIndex *index);

// Adds to the set `found` those of the project's files around `near` that put the name to that use.
// Files that are ignored or excluded do not count, unless `near` lies among them.
void project_index_find(ProjectIndex *index, const char *near, NameUse use, const char *name,
                        GHashTable *found);

// A file with all that it seems to include.
typedef struct {
    guint64 bytes, own_bytes;
    bool has_thrust, has_cub;
} TextReach;
TextReach project_index_reach(ProjectIndex *index, const char *file);

bool project_index_has(ProjectIndex *index, const char *file, NameUse use, const char *name);
// `codes` is a set of those that scan_name_code gives.
bool project_index_has_any(ProjectIndex *index, const char *file, GHashTable *codes);
guint project_index_count_among(ProjectIndex *index, const char *file, GHashTable *codes);
// Removes from `codes` those that the file has.
void project_index_cross_off(ProjectIndex *index, const char *file, GHashTable *codes);
// The codes by which another file would mention the file's functions and macros. The caller frees
// it.
GHashTable *project_index_functions_of(ProjectIndex *index, const char *file);
// Whether it is a source file that `cudalint .` would check for its own sake.
bool project_index_is_cuda(ProjectIndex *index, const char *file);
// Whether it seems to call into such a file, through however many others.
bool project_index_leads_to_cuda(ProjectIndex *index, const char *file);
// The set of the files that seem to include it, directly or not. It lives as long as the run.
GHashTable *project_index_includers(ProjectIndex *index, const char *file);
// Whether it names a header's function or macro that does work on the GPU.
bool project_index_uses_gpu_header(ProjectIndex *index, const char *file);
// The set of the files around `near` that seem to call the function from a header's code. `owner`
// is its class, or empty.
GHashTable *project_index_callers_through_headers(ProjectIndex *index, const char *near,
                                                  const char *owner, const char *name);
