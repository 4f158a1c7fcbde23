#include "lint/front/scan/notebook.h"

#include <jansson.h>
#include <string.h>

// Stands before each cell's first line, on the line above it.
#define CELL_START '\v'

typedef struct {
    GString *code;
    const char *at; // in the file
    int file_line, code_line;
} Writer;

bool notebook_is_named(const char *file) {
    return g_str_has_suffix(file, ".ipynb");
}

// Jansson keeps no places. In a string, the key's quotes would be escaped.
static void go_to_next_source(Writer *writer) {
    const char *key = writer->at;
    while ((key = strstr(key, "\"source\"")) &&
           (key[-1] == '\\' || key[8 + strspn(key + 8, " ")] != ':'))
        key++;
    for (; key && writer->at <= key; writer->at++)
        writer->file_line += *writer->at == '\n';
    for (; writer->code_line < writer->file_line; writer->code_line++)
        g_string_append_c(writer->code, '\n');
}

static void add_text(Writer *writer, const char *text) {
    for (; text && *text; text++) {
        g_string_append_c(writer->code,
                          *text == NOTEBOOK_CELL_END || *text == CELL_START ? ' ' : *text);
        writer->code_line += *text == '\n';
    }
}

static void add_cell(Writer *writer, const json_t *cell) {
    const json_t *source = json_object_get(cell, "source");
    go_to_next_source(writer);
    g_string_append_c(writer->code, CELL_START);
    add_text(writer, "\n");
    if (g_strcmp0(json_string_value(json_object_get(cell, "cell_type")), "code") == 0) {
        add_text(writer, json_string_value(source));
        for (size_t i = 0; i < json_array_size(source); i++)
            add_text(writer, json_string_value(json_array_get(source, i)));
    }
    add_text(writer, "\n");
    g_string_append_c(writer->code, NOTEBOOK_CELL_END);
}

char *notebook_code(Arena *arena, const char *json) {
    json_auto_t *notebook = json_loads(json + strspn(json, "\xef\xbb\xbf"), 0, NULL);
    const json_t *cells = json_object_get(notebook, "cells");
    if (!json_is_array(cells))
        return NULL;
    Writer writer = {g_string_new(NULL), json, 1, 1};
    for (size_t i = 0; i < json_array_size(cells); i++)
        add_cell(&writer, json_array_get(cells, i));
    return arena_adopt(arena, g_string_free(writer.code, false), g_free);
}

void notebook_locate(const char *code, int line, int *cell, int *line_in_cell) {
    *cell = *line_in_cell = 0;
    for (; *code && line > 1; code++) {
        *cell += *code == CELL_START;
        *line_in_cell = *code == CELL_START ? 0 : *line_in_cell + (*code == '\n');
        line -= *code == '\n';
    }
}
