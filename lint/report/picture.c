// Draws a buffer, the elements that threads reach, and the overrun:
//
//   `out`    [========================]        1000 elements
//   threads   ------------------------ !!!!    reach 0 to 1023, 24 past the end
#include <inttypes.h>
#include <string.h>

#include "lint/report/formats.h"
#include "lint/report/printable.h"

enum { CELLS = 32, LEAST_CELLS = 2 };

// Even a part that is tiny beside the others can be seen.
static int cells_for(double length, double total) {
    return length <= 0 ? 0 : (int)MIN(MAX(length / total * CELLS + 0.5, LEAST_CELLS), length);
}

static void append_run(GString *out, char character, int count) {
    for (int i = 0; i < count; i++)
        g_string_append_c(out, character);
}

// Part of the elements that one cell stands for is enough to mark it.
static void append_reach(GString *out, Picture picture, double from, double to, int cells,
                         char mark) {
    double step = (to - from) / MAX(cells, 1);
    for (int i = 0; i < cells; i++)
        g_string_append_c(out, from + (i + 1) * step > (double)picture.first &&
                                       from + i * step < (double)picture.last + 1
                                   ? mark
                                   : ' ');
}

static void append_label(GString *out, const char *margin, const char *label, long width) {
    g_string_append_printf(out, "%s %s", margin, label);
    append_run(out, ' ', (int)(width - g_utf8_strlen(label, -1)) + 2);
}

void append_picture(GString *out, const char *margin, Picture picture) {
    static const char threads[] = "threads";
    double count = (double)picture.count;
    double low = MIN((double)picture.first, 0), high = MAX((double)picture.last + 1, count);
    if (!picture.container || (low == 0 && high == count))
        return;
    int before = cells_for(-low, high - low), inside = cells_for(count, high - low);
    int after = cells_for(high - count, high - low);
    g_autofree char *name = report_printable(picture.container);
    long width = MAX(g_utf8_strlen(name, -1), (long)strlen(threads));

    append_label(out, margin, name, width);
    append_run(out, ' ', before);
    g_string_append_c(out, '[');
    append_run(out, '=', inside);
    g_string_append_c(out, ']');
    append_run(out, ' ', after);
    g_string_append_printf(out, "  %" PRId64 " element%s\n", picture.count,
                           picture.count == 1 ? "" : "s");

    append_label(out, margin, threads, width);
    append_reach(out, picture, low, 0, before, '!');
    g_string_append_c(out, ' ');
    append_reach(out, picture, 0, count, inside, '-');
    g_string_append_c(out, ' ');
    append_reach(out, picture, count, high, after, '!');
    g_string_append_printf(out, "  reach %" PRId64 " to %" PRId64, picture.first, picture.last);
    if (before > 0)
        g_string_append_printf(out, ", %.0f before the start", -low);
    if (after > 0)
        g_string_append_printf(out, ", %.0f past the end", high - count);
    g_string_append_c(out, '\n');
}
