#include "lint/front/scan/condition.h"

#include "lint/front/scan/source.h"

#include <stdint.h>

#include <string.h>

enum { STEP_LIMIT = 1000 };

typedef struct {
    const ConditionScope *scope;
    const char *at;
    int steps; // bounds nesting, and macros that name themselves
} Reader;

static int64_t read_choice(Reader *reader);

static bool accept_token(Reader *reader, const char *token) {
    reader->at += strspn(reader->at, " \t\r");
    if (strncmp(reader->at, token, strlen(token)) != 0)
        return false;
    reader->at += strlen(token);
    return true;
}

static void skip_arguments(Reader *reader) {
    for (int depth = 1; depth > 0 && *reader->at; reader->at++)
        depth += (*reader->at == '(') - (*reader->at == ')');
}

size_t condition_test_length(const char *text) {
    Reader reader = {.at = text};
    while (lexer_is_name_part(*reader.at))
        reader.at++;
    const char *end = reader.at;
    if (!accept_token(&reader, "("))
        return (size_t)(end - text);
    skip_arguments(&reader);
    return (size_t)(reader.at - text);
}

bool condition_is_operator(const char *name) {
    return g_str_equal(name, "and") || g_str_equal(name, "or") || g_str_equal(name, "not");
}

static const char *pretended_value(const ConditionScope *scope, const char *test, size_t length) {
    for (guint i = 0; scope->pretended && i < scope->pretended->len; i++) {
        const char *entry = scope->pretended->pdata[i];
        if (strncmp(entry, test, length) == 0 && entry[length] == '=') {
            *scope->has_pretended = true;
            return entry + length + 1;
        }
    }
    return NULL;
}

static int64_t read_operand(Reader *reader);

static int64_t read_name(Reader *reader) {
    const ConditionScope *scope = reader->scope;
    size_t length = condition_test_length(reader->at);
    const char *pretended = pretended_value(scope, reader->at, length);
    if (pretended) {
        reader->at += length;
        return g_ascii_strtoll(pretended, NULL, 0);
    }
    g_autofree char *name = lexer_next_name(&reader->at);
    if (strcmp(name, "not") == 0)
        return !read_operand(reader);
    bool has_arguments = accept_token(reader, "(");
    if (strcmp(name, "defined") == 0) {
        g_autofree char *operand = lexer_next_name(&reader->at);
        if (has_arguments)
            skip_arguments(reader);
        return operand && (g_hash_table_contains(scope->macros, operand) ||
                           pretended_value(scope, operand, strlen(operand)));
    }
    if (has_arguments) {
        bool value =
            strcmp(name, "__has_include") == 0 && scope->has_include(scope->context, reader->at);
        skip_arguments(reader);
        return value;
    }
    const char *definition = g_hash_table_lookup(scope->macros, name);
    if (!definition)
        return strcmp(name, "true") == 0;
    const char *resume = reader->at;
    reader->at = definition;
    int64_t value = read_choice(reader);
    reader->at = resume;
    return value;
}

static int64_t read_operand(Reader *reader) {
    if (++reader->steps > STEP_LIMIT)
        return 0;
    if (accept_token(reader, "!"))
        return !read_operand(reader);
    if (accept_token(reader, "-"))
        return (int64_t)(0 - (uint64_t)read_operand(reader));
    if (accept_token(reader, "~"))
        return ~read_operand(reader);
    if (accept_token(reader, "(")) {
        int64_t value = read_choice(reader);
        accept_token(reader, ")");
        return value;
    }
    if (g_ascii_isdigit(*reader->at)) {
        g_autofree char *number = lexer_next_name(&reader->at);
        return (int64_t)g_ascii_strtoull(number, NULL, 0);
    }
    return lexer_is_name_part(*reader->at) ? read_name(reader) : 0;
}

static int64_t apply(char code, int64_t a, int64_t b) {
    switch (code) {
    case 'O':
        return a || b;
    case 'A':
        return a && b;
    case 'E':
        return a == b;
    case 'N':
        return a != b;
    case 'l':
        return a <= b;
    case 'g':
        return a >= b;
    case 'L':
        return (int64_t)((uint64_t)a << (b & 63));
    case 'R':
        return a >> (b & 63);
    case '<':
        return a < b;
    case '>':
        return a > b;
    case '|':
        return a | b;
    case '^':
        return a ^ b;
    case '&':
        return a & b;
    case '+':
        return (int64_t)((uint64_t)a + (uint64_t)b);
    case '-':
        return (int64_t)((uint64_t)a - (uint64_t)b);
    case '*':
        return (int64_t)((uint64_t)a * (uint64_t)b);
    case '/':
        return b > 0 ? a / b : 0;
    default:
        return b > 0 ? a % b : 0;
    }
}

static int64_t read_binary(Reader *reader, int lowest) {
    // Longer tokens come first.
    static const struct {
        const char *token;
        char code;
        int precedence;
    } operators[] = {
        {"||", 'O', 1}, {"&&", 'A', 2}, {"==", 'E', 6}, {"!=", 'N', 6}, {"<=", 'l', 7},
        {">=", 'g', 7}, {"<<", 'L', 8}, {">>", 'R', 8}, {"<", '<', 7},  {">", '>', 7},
        {"|", '|', 3},  {"^", '^', 4},  {"&", '&', 5},  {"+", '+', 9},  {"-", '-', 9},
        {"*", '*', 10}, {"/", '/', 10}, {"%", '%', 10}, {"or", 'O', 1}, {"and", 'A', 2},
    };
    int64_t value = read_operand(reader);
    for (;;) {
        const char *before = reader->at;
        size_t i = 0;
        while (i < G_N_ELEMENTS(operators) && !accept_token(reader, operators[i].token))
            i++;
        if (i == G_N_ELEMENTS(operators) || operators[i].precedence < lowest) {
            reader->at = before;
            return value;
        }
        value = apply(operators[i].code, value, read_binary(reader, operators[i].precedence + 1));
    }
}

static int64_t read_choice(Reader *reader) {
    int64_t test = read_binary(reader, 0);
    if (reader->steps > STEP_LIMIT || !accept_token(reader, "?"))
        return test;
    int64_t if_true = read_choice(reader);
    accept_token(reader, ":");
    int64_t if_false = read_choice(reader);
    return test ? if_true : if_false;
}

bool condition_holds(const ConditionScope *scope, const char *text) {
    Reader reader = {scope, text, 0};
    return read_choice(&reader) != 0;
}
