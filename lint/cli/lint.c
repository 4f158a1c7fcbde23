#include "lint/cli/lint.h"

#include <unistd.h>

#include "lint/engine/config/run_state.h"
#include "lint/engine/results/fix.h"
#include "lint/report/printable.h"
#include "lint/report/verdict_words.h"

static const char erase_line[] = "\r\033[K";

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

static void append_verdicts(GString *line, const VerdictCounts *counts) {
    if (counts->total == 0)
        return;
    append_count(line, " ", counts->total, "access: ", "accesses: ");
    append_verdict_counts(line, counts->overall, false);
    g_string_append_c(line, '.');
}

static void append_ignored(GString *line, const GPtrArray *files) {
    if (files->len == 0)
        return;
    append_count(line, " Left out ", (int)files->len, "ignored CUDA file, ",
                 "ignored CUDA files, such as ");
    append_printable(line, run_shown(files->pdata[0]));
    g_string_append_c(line, '.');
}

static void append_unread(GString *line, const GPtrArray *files) {
    if (files->len == 0)
        return;
    append_count(line, " Left out ", (int)files->len, "related file, ", "related files, such as ");
    append_printable(line, run_shown(files->pdata[0]));
    g_string_append(line, "; a run on the whole project reads all.");
}

static void print_closing_line(const Options *options, const EngineResult *result, int fixed) {
    g_autoptr(GString) line = g_string_new(NULL);
    append_count(line, "Checked ", result->file_count, "file", "files");
    append_count(line, ", ", result->coverage.kernel_count, "kernel", "kernels");
    append_count(line, " and ", result->coverage.launch_count, "launch", "launches");
    append_count(line, ": ", (int)result->findings->items->len, "finding", "findings");
    if (options->request.new_baseline && result->errors->len == 0)
        g_string_append(line, " written to the baseline");
    if (fixed > 0)
        g_string_append_printf(line, ", %d fixed", fixed);
    if (result->suppressed_count > 0)
        g_string_append_printf(line, ", %d suppressed", result->suppressed_count);
    if (result->hidden_count > 0)
        g_string_append_printf(line, ", %d hidden by the baseline", result->hidden_count);
    if (result->errors->len > 0)
        append_count(line, ", ", (int)result->errors->len, "error", "errors");
    g_string_append_c(line, '.');
    append_verdicts(line, &result->coverage.counts);
    append_ignored(line, result->ignored);
    append_unread(line, result->unread);
    fprintf(stderr, "%s\n", line->str);
}

static int fix_findings(EngineResult *result) {
    g_autoptr(GError) error = NULL;
    int fixed = fix_apply(result->findings, result->sources, &error);
    if (error)
        g_ptr_array_add(result->errors, g_strdup(error->message));
    return fixed;
}

static void print_results(const Options *options, const EngineResult *result) {
    ReportOptions report = {
        .format = options->format,
        .use_colour = options->colour == COLOUR_AUTO ? report_wants_colour(stdout)
                                                     : options->colour == COLOUR_ALWAYS,
        .version = CUDALINT_VERSION,
        .is_partial = result->errors->len > 0,
        .coverage = &result->coverage,
        .lists_coverage = options->lists_coverage,
    };
    bool prints_findings = !options->shows_diff && !options->request.new_baseline;
    if (prints_findings)
        report_findings(stdout, result->findings, result->sources, &report);
    if (options->shows_diff) {
        g_autoptr(GString) diff = fix_diff(result->findings, result->sources);
        report_diff(stdout, diff);
    }
    // A patch and SARIF have no room for the listing, and JSON has its own.
    if (options->lists_coverage && !(prints_findings && report.format == REPORT_JSON))
        report_coverage(options->shows_diff || report.format == REPORT_SARIF ? stderr : stdout,
                        result->sources, &report);
}

Status cli_lint(const Options *options) {
    EngineRequest request = options->request;
    if (!options->is_quiet && isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0)
        request.on_progress = show_progress;
    g_autoptr(EngineResult) result = engine_run(&request);

    int fixed = options->fixes && !options->shows_diff ? fix_findings(result) : 0;
    if (request.dumps_ir)
        report_diff(stdout, result->ir_dump);
    else
        print_results(options, result);
    fflush(stdout);

    bool has_errors = result->errors->len > 0;
    for (guint i = 0; i < result->errors->len; i++)
        cli_fail("%s", (const char *)result->errors->pdata[i]);
    if (!options->is_quiet && !request.dumps_ir && (result->file_count > 0 || !has_errors))
        print_closing_line(options, result, fixed);
    if (has_errors)
        return STATUS_TROUBLE;
    return result->findings->items->len > 0 && !options->request.new_baseline ? STATUS_FINDINGS
                                                                              : STATUS_CLEAN;
}
