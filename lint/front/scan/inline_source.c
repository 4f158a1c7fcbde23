#include "lint/front/scan/inline_source.h"

#include "lint/front/scan/notebook.h"
#include "lint/front/scan/python_holes.h"

typedef struct {
    const PythonText *python;
    GString *result;
    const char *done; // the text up to here is in `result`
    int extra_lines;  // that `result` has, and the next blank lines must make up for
} Writer;

bool inline_source_is_python(const char *file) {
    return g_str_has_suffix(file, ".py") || notebook_is_named(file);
}

static void blank_up_to(Writer *writer, const char *end) {
    for (; writer->done < end; writer->done++) {
        if (*writer->done == '\n' && writer->extra_lines > 0)
            writer->extra_lines--;
        else
            g_string_append_c(writer->result, *writer->done == '\n' ? '\n' : ' ');
    }
}

// Blanks keep the columns that follow, unless they would part a word.
static void put(Writer *writer, size_t replaced, const char *text) {
    const GString *result = writer->result;
    bool joins_next = lexer_is_name_part(writer->done[replaced]) ||
                      strchr("{$%.", writer->done[replaced]) || !lexer_is_name_part(*text);
    bool joins_last = result->len > 0 && !g_ascii_isspace(result->str[result->len - 1]);
    int width = joins_next && joins_last && *text && replaced > 2 ? 0 : (int)replaced;
    g_string_append_printf(writer->result, "%*s", joins_next ? width : -width, text);
    writer->done += replaced;
}

// "#define N 4\n__global__ void ..."
static bool needs_line_end(const Writer *writer, const char *end) {
    const char *line = strrchr(writer->result->str, '\n'), *next = writer->done + 2;
    line = line ? line + 1 : writer->result->str;
    next += strspn(next, " \t\r");
    return next < end && *next != '\n' &&
           (strstr(line, "//") || line[strspn(line, " \t")] == '#' || *next == '#');
}

// The header is in the text already, as an earlier cell.
static size_t written_include(const Writer *writer, const PythonToken *cell) {
    for (const PythonToken *at = writer->python->tokens; *writer->done == '#' && at < cell; at++) {
        g_autofree char *include =
            at->file.size ? g_strdup_printf("#include \"%.*s\"", (int)at->file.size, at->file.text)
                          : NULL;
        if (include && g_str_has_prefix(writer->done, include))
            return strlen(include);
    }
    return 0;
}

static void put_string(Writer *writer, const PythonToken *string) {
    Holes holes = holes_of(writer->python, string);
    const char *end = string->token.text + string->token.size;
    blank_up_to(writer, string->token.text);
    while (writer->done < end) {
        const char *at = writer->done, *text = "";
        bool is_escape = !string->is_raw && *at == '\\';
        size_t size =
            string->is_cell ? written_include(writer, string) : holes_fill(&holes, at, &text);
        if (size) {
            put(writer, size, text);
        } else if (is_escape && strchr("\\\"'", at[1])) {
            put(writer, 2, (char[]){at[1], '\0'});
        } else if (is_escape && at[1] == 'n' && needs_line_end(writer, end)) {
            put(writer, 2, "\n");
            writer->extra_lines++;
        } else if (is_escape && (at[1] == 'n' || at[1] == 't')) {
            put(writer, 2, "");
        } else {
            g_string_append_c(writer->result, *writer->done++);
        }
    }
}

// The line at `index` if it is free, else its neighbour; NULL if neither is.
static char **free_line(char **lines, int index, int step) {
    for (int tries = 0; tries < 2 && index >= 0 && lines[index]; tries++, index += step)
        if (!lines[index][strspn(lines[index], " \t\r\\")])
            return &lines[index];
    return NULL;
}

static int line_of(const char *text, const char *at) {
    int line = 0;
    for (; (text = memchr(text, '\n', (size_t)(at - text))); text++)
        line++;
    return line;
}

// The condition that picks the string's programs; NULL if it is in none.
static char *condition_for(const PythonText *python, const PythonToken *string) {
    GString *condition = g_string_new("#if ");
    int count = 0;
    for (guint i = 0; i < python->programs->len; i++)
        if (g_hash_table_contains(python->programs->pdata[i], string))
            g_string_append_printf(condition, "%s" INLINE_PROGRAM_MACRO " == %u",
                                   count++ ? " || " : "", i);
    return g_string_free(condition, count == 0);
}

// Strings that follow each other with no free line between them share one condition.
static void guard_strings(const PythonText *python, const char *text, char **lines) {
    char **before = NULL;
    g_autofree char *condition = NULL;
    for (const PythonToken *at = python->tokens; !python_is_end(at); at++) {
        g_autofree char *own = at->is_string ? condition_for(python, at) : NULL;
        if (!own)
            continue;
        if (!before) {
            before = free_line(lines, line_of(text, at->token.text), -1);
            g_free(condition);
            condition = g_steal_pointer(&own);
        }
        char **after = free_line(lines, line_of(text, at->token.text + at->token.size), 1);
        if (!before || !after || before == after)
            continue;
        g_free(*before);
        g_free(*after);
        *before = g_steal_pointer(&condition);
        *after = g_strdup("#endif");
        before = NULL;
    }
}

const char *inline_source_extract(Arena *arena, const char *text) {
    if (!strstr(text, "load_inline") && !strstr(text, "__global__") && !strstr(text, "%%"))
        return "";
    PythonText python = python_programs_find(arena, text);
    if (python.programs->len == 0)
        return "";
    g_autoptr(GString) result = g_string_new(NULL);
    Writer writer = {&python, result, text, 0};
    for (const PythonToken *at = python.tokens; !python_is_end(at); at++) {
        g_autofree char *condition = at->is_string ? condition_for(&python, at) : NULL;
        if (condition)
            put_string(&writer, at);
    }
    blank_up_to(&writer, text + strlen(text));
    for (; writer.extra_lines > 0; writer.extra_lines--)
        g_string_append_c(result, '\n');
    g_string_append_c(result, '\n');
    g_auto(GStrv) lines = g_strsplit(result->str, "\n", -1);
    if (python.programs->len > 1)
        guard_strings(&python, text, lines);
    return arena_adopt(arena, g_strjoinv("\n", lines), g_free);
}
