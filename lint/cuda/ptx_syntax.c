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

static const char *part_of(Arena *arena, const GMatchInfo *match, int group) {
    g_autofree char *part = g_match_info_fetch(match, group);
    return arena_strdup(arena, part ? part : "");
}

static GRegex *compiled(const char *pattern) {
    return g_regex_new(pattern, G_REGEX_DOTALL | G_REGEX_RAW, 0, NULL);
}

GPtrArray *ptx_instructions(Arena *arena, const char *text) {
    g_autoptr(GRegex) comment = compiled("//[^\\n]*|/\\*.*?\\*/");
    g_autoptr(GRegex) statement = compiled("^(?:[\\s{}]|[\\w$%=]+:(?!:))*"
                                           "(?:@(!?)\\s*([\\w$%]+)\\s+)?([a-z][\\w.:]*)(.*)");
    g_autofree char *code = g_regex_replace_literal(comment, text, -1, 0, " ", 0, NULL);
    g_auto(GStrv) statements = g_strsplit(code, ";", -1);
    GPtrArray *instructions = arena_list(arena);
    for (char **next = statements; *next; next++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(statement, *next, 0, &match))
            continue;
        PtxInstruction *instruction = ARENA_NEW(arena, PtxInstruction);
        const char *predicate = part_of(arena, match, 2);
        instruction->predicate = *predicate ? predicate : NULL;
        instruction->is_negated = *part_of(arena, match, 1) == '!';
        instruction->opcode = part_of(arena, match, 3);
        instruction->operands =
            split_operands(arena, part_of(arena, match, 4), &instruction->operand_count);
        g_ptr_array_add(instructions, instruction);
    }
    return instructions;
}

bool ptx_has_modifier(const PtxInstruction *instruction, const char *modifier) {
    g_auto(GStrv) parts = g_strsplit(instruction->opcode, ".", -1);
    return g_strv_contains((const char *const *)parts + 1, modifier);
}

int64_t ptx_access_size(const PtxInstruction *instruction) {
    g_auto(GStrv) parts = g_strsplit(instruction->opcode, ".", -1);
    int64_t bits = 0, width = 1;
    for (char **part = parts + 1; *part; part++) {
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
    g_autofree char *inside =
        g_strndup(operand + (*operand == '{'), strcspn(operand + 1, "}") + (*operand != '{'));
    return g_strsplit_set(inside, ",|", -1);
}
