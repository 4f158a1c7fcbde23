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
