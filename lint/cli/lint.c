#include "lint/cli/lint.h"

#include <unistd.h>

#include "lint/engine/results/baseline.h"
#include "lint/engine/results/fix.h"

static const char erase_line[] = "\r\033[K";

typedef struct {
    int hidden, fixed;
} Tally;

Status cli_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *printable = report_printable(message);
    fprintf(stderr, "cudalint: error: %s\n", printable);
    return STATUS_TROUBLE;
}

static void show_progress(void *context, const char *stage, int done, int total) {
    (void)context;
    if (total > 1 && done < total)
        fprintf(stderr, "%s%s %d of %d files", erase_line, stage, done + 1, total);
    else if (total > 1)
        fputs(erase_line, stderr);
}

static void append_count(GString *line, const char *before, int count, const char *one,
                         const char *many) {
    g_string_append_printf(line, "%s%d %s", before, count, count == 1 ? one : many);
}

static void print_closing_line(const Options *options, const EngineResult *result, Tally tally) {
    g_autoptr(GString) line = g_string_new(NULL);
    append_count(line, "Checked ", result->file_count, "file", "files");
    append_count(line, ", ", result->kernel_count, "kernel", "kernels");
    append_count(line, " and ", result->launch_count, "launch", "launches");
    append_count(line, ": ", (int)result->findings->items->len, "finding", "findings");
    if (options->new_baseline && result->errors->len == 0)
        g_string_append(line, " written to the baseline");
    if (tally.fixed > 0)
        g_string_append_printf(line, ", %d fixed", tally.fixed);
    if (tally.hidden > 0)
        g_string_append_printf(line, ", %d hidden by the baseline", tally.hidden);
    if (result->errors->len > 0)
        append_count(line, ", ", (int)result->errors->len, "error", "errors");
    fprintf(stderr, "%s.\n", line->str);
}

static void add_error(EngineResult *result, const GError *error) {
    g_ptr_array_add(result->errors, g_strdup(error->message));
}

static void write_baseline(const Options *options, EngineResult *result) {
    g_autoptr(GError) error = NULL;
    if (result->errors->len > 0)
        g_ptr_array_add(
            result->errors,
            g_strdup_printf("%s: not written, since it would be partial", options->new_baseline));
    else if (!baseline_write(options->new_baseline, result->findings, result->sources, &error))
        add_error(result, error);
}

static Tally hide_and_fix(const Options *options, EngineResult *result) {
    Tally tally = {0};
    g_autoptr(GError) error = NULL;
    if (options->baseline)
        tally.hidden = baseline_apply(options->baseline, result->findings, result->sources, &error);
    if (options->fixes && !options->shows_diff && !error)
        tally.fixed = fix_apply(result->findings, result->sources, &error);
    if (error)
        add_error(result, error);
    return tally;
}

static void print_findings(const Options *options, const EngineResult *result) {
    if (options->shows_diff) {
        g_autoptr(GString) diff = fix_diff(result->findings, result->sources);
        report_diff(stdout, diff);
        return;
    }
    ReportOptions report = {
        .format = options->format,
        .use_colour = options->colour == COLOUR_AUTO ? report_wants_colour(stdout)
                                                     : options->colour == COLOUR_ALWAYS,
        .version = CUDALINT_VERSION,
        .is_partial = result->errors->len > 0,
    };
    report_findings(stdout, result->findings, result->sources, &report);
}

// So that a wrong name is refused before a long run, not after it.
static bool can_read_baseline(const char *path) {
    g_autoptr(GError) error = NULL;
    Findings *none = findings_new();
    Sources *sources = sources_new();
    if (baseline_apply(path, none, sources, &error) < 0)
        cli_fail("%s", error->message);
    sources_free(sources);
    findings_free(none);
    return !error;
}

Status cli_lint(const Options *options) {
    if (options->baseline && !can_read_baseline(options->baseline))
        return STATUS_TROUBLE;
    EngineRequest request = options->request;
    if (!options->is_quiet && isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0)
        request.on_progress = show_progress;
    g_autoptr(EngineResult) result = engine_run(&request);

    Tally tally = {0};
    if (request.dumps_ir) {
        report_diff(stdout, result->ir_dump);
    } else if (options->new_baseline) {
        write_baseline(options, result);
    } else {
        tally = hide_and_fix(options, result);
        print_findings(options, result);
    }
    fflush(stdout);

    bool has_errors = result->errors->len > 0;
    for (guint i = 0; i < result->errors->len; i++)
        cli_fail("%s", (const char *)result->errors->pdata[i]);
    if (!options->is_quiet && !request.dumps_ir && (result->file_count > 0 || !has_errors))
        print_closing_line(options, result, tally);
    if (has_errors)
        return STATUS_TROUBLE;
    return result->findings->items->len > 0 && !options->new_baseline ? STATUS_FINDINGS
                                                                      : STATUS_CLEAN;
}
