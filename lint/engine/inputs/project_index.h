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

// The files below the folder that is `height` folders above `file`'s, without those that are
// ignored or excluded. NULL above the project's top.
const GPtrArray *project_index_around(ProjectIndex *index, const char *file, int height);
// All of those.
const GPtrArray *project_index_files(ProjectIndex *index, const char *file);

bool project_index_has(ProjectIndex *index, const char *file, NameUse use, const char *name);
// `codes` is a set of those that scan_name_code gives.
bool project_index_has_any(ProjectIndex *index, const char *file, GHashTable *codes);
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
