// The server's loop: it waits for the client and for checks, and starts the checks that are due.
#include "lint/lsp/lsp.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

#include "lint/engine/config/config_stamp.h"
#include "lint/lsp/background_check.h"
#include "lint/lsp/diagnostics.h"
#include "lint/lsp/framing.h"
#include "lint/lsp/session.h"

// The server looks at the configuration and the headers itself, because many editors cannot watch
// files for it.
enum { WATCH_INTERVAL_MS = 500 };

typedef struct {
    Session session;
    const EngineRequest *defaults;
    pid_t client; // 0 unless the server can see it
    GString *input;
    gint64 next_watch;
} Server;

static bool is_alive(pid_t process) {
    return kill(process, 0) == 0 || errno != ESRCH;
}

static void watch_disk(Server *server) {
    if (g_get_monotonic_time() < server->next_watch)
        return;
    server->next_watch = g_get_monotonic_time() + WATCH_INTERVAL_MS * G_TIME_SPAN_MILLISECOND;
    for (guint i = 0; i < server->session.documents->len; i++) {
        Document *document = server->session.documents->pdata[i];
        g_autofree char *configuration = configuration_state(server->defaults, document->path);
        g_autofree char *disk_state = files_state(document->watched, G_MAXINT64);
        if (g_strcmp0(configuration, document->configuration) != 0 ||
            (!document->check && g_strcmp0(disk_state, document->disk_state) != 0))
            document->needs_check = true;
    }
}

static void start_check(Server *server, Document *document) {
    g_free(document->configuration);
    document->configuration = configuration_state(server->defaults, document->path);
    document->needs_check = document->was_edited = false;
    document->check = check_start(server->defaults, document, server->session.documents);
    if (document->check)
        return;
    g_autofree char *message = g_strconcat("this file was not checked: ", g_strerror(errno), NULL);
    session_publish(&server->session, document, results_from_failure(message), document->text->str,
                    document->version);
}

static guint running_count(const GPtrArray *documents) {
    guint count = 0;
    for (guint i = 0; i < documents->len; i++)
        count += ((const Document *)documents->pdata[i])->check != NULL;
    return count;
}

// Edited documents go first. The others leave a core free for the next edit.
static void start_due_checks(Server *server) {
    const GPtrArray *documents = server->session.documents;
    guint limit = server->defaults->jobs ? (guint)server->defaults->jobs : g_get_num_processors();
    for (guint i = 0; i < documents->len; i++) {
        Document *document = documents->pdata[i];
        if (document->was_edited && !document->check && running_count(documents) < limit)
            start_check(server, document);
    }
    for (guint i = 0; i < documents->len; i++) {
        Document *document = documents->pdata[i];
        if (document->needs_check && !document->check &&
            running_count(documents) < MAX(limit - 1, 1))
            start_check(server, document);
    }
}

static void read_client(Server *server) {
    char chunk[1 << 16];
    ssize_t count = read(STDIN_FILENO, chunk, sizeof chunk);
    if (count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN))
        server->session.has_ended = true;
    g_string_append_len(server->input, chunk, MAX(count, 0));
    for (GBytes *body; !server->session.has_ended && (body = frame_take(server->input));) {
        session_receive(&server->session, body);
        g_bytes_unref(body);
    }
}

static bool is_open(const Server *server, const char *path) {
    for (guint i = 0; i < server->session.documents->len; i++)
        if (document_is_file(server->session.documents->pdata[i], path))
            return true;
    return false;
}

static void watch_files(const Server *server, Document *document, const json_t *files,
                        gint64 since) {
    g_ptr_array_set_size(document->watched, 0);
    g_ptr_array_set_size(document->open_inputs, 0);
    for (size_t i = 0; i < json_array_size(files); i++) {
        g_autofree char *path =
            g_uri_unescape_string(json_string_value(json_array_get(files, i)), NULL);
        GPtrArray *list = is_open(server, path) ? document->open_inputs : document->watched;
        g_ptr_array_add(list, g_steal_pointer(&path));
    }
    g_free(document->disk_state);
    document->disk_state = files_state(document->watched, since);
}

static void read_check(Server *server, Document *document) {
    Check *check = document->check;
    json_t *results = check ? check_read(check) : NULL;
    if (!results)
        return;
    bool is_preview = json_is_true(json_object_get(results, "is_preview"));
    watch_files(server, document, json_object_get(results, "files"), check->started);
    session_publish(&server->session, document, results, check->text, check->version);
    if (!is_preview || document->needs_check)
        check_free(g_steal_pointer(&document->check));
}

// The client is heard out first, so no check starts for a text that is already stale.
static void serve_once(Server *server) {
    struct pollfd client = {.fd = STDIN_FILENO, .events = POLLIN};
    if (poll(&client, 1, 0) > 0) {
        read_client(server);
        return;
    }
    if (server->client && !is_alive(server->client)) {
        server->session.has_ended = true;
        return;
    }
    watch_disk(server);
    start_due_checks(server);

    const GPtrArray *documents = server->session.documents;
    guint count = documents->len;
    struct pollfd *waits = g_new0(struct pollfd, count + 1);
    for (guint i = 0; i < count; i++) {
        const Check *check = ((const Document *)documents->pdata[i])->check;
        waits[i] = (struct pollfd){.fd = check ? check->descriptor : -1, .events = POLLIN};
    }
    waits[count] = client;
    poll(waits, count + 1, count || server->client ? WATCH_INTERVAL_MS : -1);
    for (guint i = 0; i < count && !waits[count].revents; i++)
        if (waits[i].revents)
            read_check(server, documents->pdata[i]);
    g_free(waits);
}

int lsp_serve(const EngineRequest *defaults, int client) {
    signal(SIGPIPE, SIG_IGN);
    g_autoptr(GString) input = g_string_new("");
    g_autoptr(GPtrArray) documents = g_ptr_array_new_with_free_func((GDestroyNotify)document_free);
    Server server = {.session = {.output = STDOUT_FILENO, .documents = documents},
                     .defaults = defaults,

                     .client = client && is_alive(client) ? client : 0,
                     .input = input};
    while (!server.session.has_ended)
        serve_once(&server);
    return server.session.is_shut_down ? 0 : 1;
}
