#include "lint/cuda/ptx_syntax.h"

#include <string.h>

static char **split_operands(Arena *arena, const char *text, int *count) {
    char **operands = ARENA_ARRAY(arena, char *, strlen(text) + 1);
    char *end = arena_alloc(arena, strlen(text) + 1);
    int depth = 0;
    bool is_between = true;
    for (*count = 0; *text; text++) {
        depth += (*text == '{' || *text == '[') - (*text == '}' || *text == ']');
        if (g_ascii_isspace(*text) || depth < 0)
            continue;
        if (*text == ',' && depth == 0) {
            end++;
            is_between = true;
            continue;
        }
        if (is_between)
            operands[(*count)++] = end;
        is_between = false;
        *end++ = *text;
    }
    return operands;
}

static char *part_of(Arena *arena, const GMatchInfo *match, int group) {
    g_autofree char *part = g_match_info_fetch(match, group);
    return arena_strdup(arena, part ? part : "");
}

static GRegex *compiled(const char *pattern) {
    return g_regex_new(pattern, G_REGEX_DOTALL | G_REGEX_RAW, 0, NULL);
}

static void note_labels(const char *prefix, guint index, GHashTable *labels) {
    g_auto(GStrv) names = g_strsplit_set(prefix, " \t\r\n{}:", -1);
    for (char **name = names; *name; name++)
        if (**name)
            g_hash_table_insert(labels, g_strdup(*name), GUINT_TO_POINTER(index + 1));
}

static PtxInstruction *instruction_of(Arena *arena, const GMatchInfo *match) {
    PtxInstruction *instruction = ARENA_NEW(arena, PtxInstruction);
    char *predicate = g_strstrip(part_of(arena, match, 2));
    instruction->predicate = *predicate ? predicate : NULL;
    instruction->opcode = part_of(arena, match, 3);
    instruction->model = sync_of_instruction(instruction->opcode);
    char **parts =
        arena_adopt(arena, g_strsplit(instruction->opcode, ".", -1), (GDestroyNotify)g_strfreev);
    instruction->modifiers = parts + 1;
    instruction->operands =
        split_operands(arena, part_of(arena, match, 4), &instruction->operand_count);
    return instruction;
}

GPtrArray *ptx_instructions(Arena *arena, const char *text) {
    static GRegex *comment, *statement;
    if (!comment) {
        comment = compiled("//[^\\n]*|/\\*.*?\\*/");
        statement = compiled("^((?:[\\s{}]|[\\w$%=]+\\s*:(?!:))*+)"
                             "(?:@(!?[\\w$%]+\\s+))?([a-z][\\w.:]*)?(.*)");
    }
    g_autofree char *code = g_regex_replace_literal(comment, text, -1, 0, " ", 0, NULL);
    g_auto(GStrv) statements = g_strsplit(code, ";", -1);
    g_autoptr(GHashTable) labels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GPtrArray *instructions = arena_list(arena);
    for (char **next = statements; *next; next++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(statement, *next, 0, &match))
            continue;
        note_labels(part_of(arena, match, 1), instructions->len, labels);
        if (*part_of(arena, match, 3))
            g_ptr_array_add(instructions, instruction_of(arena, match));
    }
    for (guint i = 0; i < instructions->len; i++) {
        PtxInstruction *jump = instructions->pdata[i];
        const char *label = jump->operand_count ? jump->operands[0] : "";
        jump->target = GPOINTER_TO_INT(g_hash_table_lookup(labels, label)) - 1;
    }
    return instructions;
}

bool ptx_has_modifier(const PtxInstruction *instruction, const char *modifier) {
    return g_strv_contains((const char *const *)instruction->modifiers, modifier);
}

PtxType ptx_type(const PtxInstruction *instruction, int index) {
    for (char **part = instruction->modifiers; *part; part++) {
        const char *digits = *part + strspn(*part, "befstu");
        bool is_predicate = g_str_equal(*part, "pred");
        if ((!is_predicate && (digits == *part || !g_ascii_isdigit(*digits))) || index-- > 0)
            continue;
        char *rest;
        int64_t bits = g_ascii_strtoll(digits, &rest, 10);
        bool is_integer = digits == *part + 1 && strchr("bsu", **part) && !*rest && bits <= 64;
        return (PtxType){is_predicate ? 1 : is_integer ? (int)bits : 0, **part == 's'};
    }
    return (PtxType){0};
}

int64_t ptx_access_size(const PtxInstruction *instruction) {
    int64_t bits = 0, width = 1;
    for (char **part = instruction->modifiers; *part; part++) {
        const char *digits = *part + strspn(*part, "bfsuv");
        char *rest;
        int64_t number = g_ascii_strtoll(digits, &rest, 10);
        if (digits == *part || number <= 0 || number > UINT8_MAX)
            continue;
        if (**part == 'v')
            width = number;
        else
            bits = g_str_equal(rest, "x2") ? 2 * number : number;
    }
    return bits / 8 * width;
}

GStrv ptx_registers(const char *operand) {
    if (!*operand)
        return g_new0(char *, 1);
    g_autofree char *inside =
        g_strndup(operand + (*operand == '{'), strcspn(operand + 1, "}") + (*operand != '{'));
    return g_strsplit_set(inside, ",|", -1);
}
