#include "lint/lsp/background_check.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "lint/lsp/diagnostics.h"
#include "lint/lsp/framing.h"

G_GNUC_NORETURN static void run_check(EngineRequest request, const Document *document,
                                      const GPtrArray *documents, int descriptor) {
    EngineBuffer *buffers = g_new(EngineBuffer, documents->len);
    for (guint i = 0; i < documents->len; i++) {
        const Document *open = documents->pdata[i];
        buffers[i] = (EngineBuffer){open->path, open->text->str, open->text->len};
    }
    request.paths = (const char *[]){document->path, NULL};
    request.buffers = buffers;
    request.buffer_count = (int)documents->len;
    // Editors send every C++ file to each of their C++ servers.
    request.skips_unrelated = true;
    request.is_preview = true;
    EngineResult *run = engine_run(&request);
    if (run->is_abridged) {
        frame_write(descriptor, results_from_run(run, document, documents));
        request.is_preview = false;
        run = engine_run(&request);
    }
    frame_write(descriptor, results_from_run(run, document, documents));
    _exit(0);
}

Check *check_start(const EngineRequest *defaults, const Document *document,
                   const GPtrArray *documents) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return NULL;
    gint64 started = g_get_real_time();
    pid_t server = getpid();
    pid_t process = fork();
    if (process == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        // Nothing here may touch the client's streams.
        if (getppid() != server || !freopen("/dev/null", "r", stdin) ||
            dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
            _exit(1);
        run_check(*defaults, document, documents, ends[1]);
    }
    close(ends[1]);
    if (process < 0) {
        close(ends[0]);
        return NULL;
    }
    Check *check = g_new(Check, 1);
    *check = (Check){process,           ends[0], g_string_new(""), g_strdup(document->text->str),
                     document->version, started};
    return check;
}

void check_free(Check *check) {
    if (!check)
        return;
    kill(check->process, SIGKILL);
    waitpid(check->process, NULL, 0);
    close(check->descriptor);
    g_string_free(check->received, true);
    g_free(check->text);
    g_free(check);
}

json_t *check_read(Check *check) {
    char chunk[1 << 16];
    ssize_t count = read(check->descriptor, chunk, sizeof chunk);
    if (count < 0 && errno == EINTR)
        return NULL;
    if (count <= 0)
        return results_from_failure("this file was not checked: the check ended unexpectedly");
    g_string_append_len(check->received, chunk, count);
    g_autoptr(GBytes) latest = NULL;
    for (GBytes *body; (body = frame_take(check->received)); latest = body)
        g_clear_pointer(&latest, g_bytes_unref);
    return latest ? frame_parse(latest, NULL) : NULL;
}
