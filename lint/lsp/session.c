#include "lint/lsp/session.h"

#include <string.h>

#include "lint/lsp/background_check.h"
#include "lint/lsp/diagnostics.h"
#include "lint/lsp/framing.h"
#include "lint/lsp/hover.h"
#include "lint/report/printable.h"

enum {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    METHOD_NOT_FOUND = -32601,
    SERVER_NOT_INITIALIZED = -32002,
};

enum { SYNC_FULL_TEXT = 1 };

static void send_message(Session *session, json_t *message) {
    json_object_set_new(message, "jsonrpc", json_string("2.0"));
    if (!frame_write(session->output, message))
        session->has_ended = true;
}

static void send_error(Session *session, json_t *id, int code, const char *reason) {
    send_message(session, json_pack("{sO? s{si so}}", "id", id, "error", "code", code, "message",
                                    json_text(reason)));
}

static void send_diagnostics(Session *session, const Document *document, json_int_t version,
                             json_t *diagnostics) {
    send_message(session, json_pack("{ss s{ss sI so}}", "method", "textDocument/publishDiagnostics",
                                    "params", "uri", document->uri, "version", version,
                                    "diagnostics", diagnostics));
}

void session_publish(Session *session, Document *document, json_t *results, const char *text,
                     json_int_t version) {
    json_t *diagnostics = results_diagnostics(results);
    json_int_t gaps = json_is_true(json_object_get(results, "is_preview"))
                          ? G_MAXINT
                          : json_integer_value(json_object_get(results, "gaps"));
    last_whole_apply(&document->last_whole, document->uri, text, gaps, diagnostics);
    send_diagnostics(session, document, version, diagnostics);
    document->was_dropped = false;
    json_decref(document->results);
    document->results = g_str_equal(text, document->text->str) ? json_incref(results) : NULL;
    json_decref(results);
}

static const char *uri_in(const json_t *params) {
    return json_string_value(json_object_get(json_object_get(params, "textDocument"), "uri"));
}

static Document *document_in(const Session *session, const json_t *params) {
    for (guint i = 0; i < session->documents->len; i++) {
        Document *document = session->documents->pdata[i];
        if (g_strcmp0(document->uri, uri_in(params)) == 0)
            return document;
    }
    return NULL;
}

// A stale check is stopped, but not twice in a row: someone who types on would never see a result.
static void check_again(Document *document) {
    if (document->check && !document->was_dropped) {
        check_free(g_steal_pointer(&document->check));
        document->was_dropped = true;
    }
    document->needs_check = true;
}

// Any document may include any other file.
static void check_all_again(Session *session, G_GNUC_UNUSED const json_t *params) {
    for (guint i = 0; i < session->documents->len; i++)
        check_again(session->documents->pdata[i]);
}

static bool lists(const GPtrArray *paths, const Document *document) {
    for (guint i = 0; i < paths->len; i++)
        if (document_is_file(document, paths->pdata[i]))
            return true;
    return false;
}

// A check that is running has yet to tell what it rests on.
static void check_dependents_again(Session *session, const Document *changed) {
    for (guint i = 0; i < session->documents->len; i++) {
        Document *other = session->documents->pdata[i];
        if (other != changed &&
            (other->check || lists(other->open_inputs, changed) || lists(other->watched, changed)))
            check_again(other);
    }
}

static bool differs_from_disk(const Document *document) {
    g_autofree char *saved = NULL;
    return !g_file_test(document->path, G_FILE_TEST_IS_REGULAR) ||
           !g_file_get_contents(document->path, &saved, NULL, NULL) ||
           !g_str_equal(saved, document->text->str);
}

static void note_edit(Document *document, const json_t *params) {
    document->version =
        json_integer_value(json_object_get(json_object_get(params, "textDocument"), "version"));
    document->was_edited = true;
    json_decref(g_steal_pointer(&document->results));
    check_again(document);
}

static void did_open(Session *session, const json_t *params) {
    if (!uri_in(params))
        return;
    Document *document = document_in(session, params);
    if (!document) {
        document = document_new(uri_in(params));
        g_ptr_array_add(session->documents, document);
    }
    last_whole_clear(&document->last_whole);
    document_change(document, json_object_get(params, "textDocument"));
    note_edit(document, params);
    if (differs_from_disk(document))
        check_dependents_again(session, document);
}

static void did_change(Session *session, const json_t *params) {
    Document *document = document_in(session, params);
    if (!document)
        return;
    const json_t *changes = json_object_get(params, "contentChanges");
    for (size_t i = 0; i < json_array_size(changes); i++)
        document_change(document, json_array_get(changes, i));
    note_edit(document, params);
    // Any file may come to include a header, but others depend on a .cu file only if they did.
    if (g_str_has_suffix(document->path, ".cu"))
        check_dependents_again(session, document);
    else
        check_all_again(session, params);
}

// What is saved is no longer half typed.
static void did_save(Session *session, const json_t *params) {
    Document *document = document_in(session, params);
    if (document)
        last_whole_clear(&document->last_whole);
    check_all_again(session, params);
}

static void did_close(Session *session, const json_t *params) {
    Document *document = document_in(session, params);
    if (!document)
        return;
    send_diagnostics(session, document, document->version, json_array());
    g_ptr_array_remove(session->documents, document);
    check_all_again(session, params);
}

static json_t *initialize(Session *session, G_GNUC_UNUSED const json_t *params) {
    session->is_initialized = true;
    return json_pack("{s{s{sb si sb} sb s{s[s]}} s{ss ss}}", "capabilities", "textDocumentSync",
                     "openClose", true, "change", SYNC_FULL_TEXT, "save", true, "hoverProvider",
                     true, "codeActionProvider", "codeActionKinds", "quickfix", "serverInfo",
                     "name", "cudalint", "version", CUDALINT_VERSION);
}

static json_t *shut_down(Session *session, G_GNUC_UNUSED const json_t *params) {
    session->is_shut_down = true;
    g_ptr_array_set_size(session->documents, 0);
    return json_null();
}

static json_t *code_action(Session *session, const json_t *params) {
    const Document *document = document_in(session, params);
    const json_t *kinds = json_object_get(json_object_get(params, "context"), "only");
    bool is_wanted = json_array_size(kinds) == 0;
    for (size_t i = 0; i < json_array_size(kinds); i++)
        is_wanted |= g_strcmp0(json_string_value(json_array_get(kinds, i)), "quickfix") == 0;
    if (!document || !is_wanted)
        return json_array();
    return results_actions(document->results, json_object_get(params, "range"));
}

static json_t *hover(Session *session, const json_t *params) {
    const Document *document = document_in(session, params);
    return hover_at(document ? json_object_get(document->results, "hovers") : NULL,
                    json_object_get(params, "position"));
}

static const struct {
    const char *method;
    json_t *(*answer)(Session *session, const json_t *params);
} requests[] = {
    {"initialize", initialize},
    {"shutdown", shut_down},
    {"textDocument/codeAction", code_action},
    {"textDocument/hover", hover},
};

static const struct {
    const char *method;
    void (*handle)(Session *session, const json_t *params);
} notifications[] = {
    {"textDocument/didOpen", did_open},
    {"textDocument/didChange", did_change},
    {"textDocument/didSave", did_save},
    {"textDocument/didClose", did_close},
    {"workspace/didChangeWatchedFiles", check_all_again},
};

static void receive_request(Session *session, json_t *id, const char *method, json_t *params) {
    if (session->is_shut_down) {
        send_error(session, id, INVALID_REQUEST, "the server has been shut down");
        return;
    }
    if (!session->is_initialized && strcmp(method, "initialize") != 0) {
        send_error(session, id, SERVER_NOT_INITIALIZED, "`initialize` must come first");
        return;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(requests); i++) {
        if (strcmp(requests[i].method, method) == 0) {
            json_t *result = requests[i].answer(session, params);
            send_message(session, json_pack("{sO so}", "id", id, "result", result));
            return;
        }
    }
    send_error(session, id, METHOD_NOT_FOUND, "cudalint has no such method");
}

static void receive_notification(Session *session, const char *method, const json_t *params) {
    if (strcmp(method, "exit") == 0)
        session->has_ended = true;
    if (!session->is_initialized || session->is_shut_down)
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(notifications); i++)
        if (strcmp(notifications[i].method, method) == 0)
            notifications[i].handle(session, params);
}

void session_receive(Session *session, GBytes *body) {
    json_error_t problem;
    json_auto_t *message = frame_parse(body, &problem);
    json_t *id = json_object_get(message, "id");
    json_t *params = json_object_get(message, "params");
    const char *method = json_string_value(json_object_get(message, "method"));
    bool is_reply = json_object_get(message, "result") || json_object_get(message, "error");
    if (!message)
        send_error(session, NULL, PARSE_ERROR, problem.text);
    else if (method && id)
        receive_request(session, id, method, params);
    else if (method)
        receive_notification(session, method, params);
    else if (!is_reply)
        send_error(session, id, INVALID_REQUEST, "the message names no method");
}
