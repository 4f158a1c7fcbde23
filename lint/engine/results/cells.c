#include "lint/engine/results/cells.h"

#include <string.h>

#include "lint/front/front.h"
#include "lint/front/scan/notebook.h"

void cells_show_code(Run *run) {
    for (guint i = 0; i < run->inputs->len; i++) {
        const char *file = ((const Input *)run->inputs->pdata[i])->file;
        const char *code = front_notebook_code(run->tree, file);
        if (code)
            sources_set(run->result->sources, file, code, strlen(code));
    }
}

void cells_name(Run *run) {
    Findings *findings = run->result->findings;
    for (guint i = 0; i < findings->items->len; i++) {
        Finding *finding = findings->items->pdata[i];
        const char *code = front_notebook_code(run->tree, finding->span.file);
        if (!code)
            continue;
        int cell, line;
        notebook_locate(code, finding->span.line, &cell, &line);
        finding->message =
            arena_printf(findings->arena, "%s (cell %d, line %d)", finding->message, cell, line);
        finding->fix = NULL;
    }
}
