#include "lint/engine/config/run_state.h"

#include "lint/engine/config/file_paths.h"

void run_fail(Run *run, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (g_ptr_array_find_with_equal_func(run->result->errors, message, g_str_equal, NULL))
        g_free(message);
    else
        g_ptr_array_add(run->result->errors, message);
}

bool run_is_touched_by(const Run *run, const Finding *finding) {
    for (const Note *note = finding->notes; note && !finding_is_gap(finding); note = note->next)
        if (g_hash_table_contains(run->input_of, note->span.file))
            return true;
    return g_hash_table_contains(run->input_of, finding->span.file);
}

void run_leave_out(const Run *run, const char *file) {
    if (g_hash_table_add(run->budget.left_out, (void *)file))
        g_ptr_array_add(run->result->unread, (void *)file);
}

const char *run_shown(const char *path) {
    const char *relative = path_below(path_intern("."), path);
    if (!relative)
        return path;
    return *relative ? relative : ".";
}

static const EngineBuffer *find_buffer(const Run *run, const char *file) {
    for (int i = 0; i < run->request->buffer_count; i++)
        if (path_intern(run->request->buffers[i].path) == file)
            return &run->request->buffers[i];
    return NULL;
}

bool run_has_buffer(const Run *run, const char *file) {
    return find_buffer(run, file);
}

GBytes *run_read(const Run *run, const char *file) {
    const EngineBuffer *buffer = find_buffer(run, file);
    if (buffer)
        return g_bytes_new_static(buffer->text, buffer->length);
    g_autoptr(GMappedFile) mapped = g_mapped_file_new(file, FALSE, NULL);
    return mapped ? g_mapped_file_get_bytes(mapped) : g_bytes_new(NULL, 0);
}

int job_compare(const void *a, const void *b) {
    return strcmp((*(const Job *const *)a)->file, (*(const Job *const *)b)->file);
}

bool job_is_asked_for(const Job *job) {
    return job->role != JOB_INCLUDER && job->role != JOB_CONTEXT;
}

bool job_is_focused(const Job *job) {
    return !job_is_asked_for(job) && !job->is_checked_whole && !job->sought;
}

bool job_holds(const Job *job, const char *file) {
    return job->file == file || (job->is_parsed && g_ptr_array_find(job->included, file, NULL));
}
