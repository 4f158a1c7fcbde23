#include "lint/analysis/models/ptx_operands.h"

#include "lint/analysis/memory/warp_lanes.h"

#include <string.h>

const char *ptx_operand(const Assembly *assembly, int index) {
    return index >= 0 && index < assembly->now->operand_count ? assembly->now->operands[index] : "";
}

// Which operand of the statement "%2" is; -1 for other text.
static int statement_operand(const Assembly *assembly, const char *name) {
    int64_t number =
        name[0] == '%' && g_ascii_isdigit(name[1]) ? g_ascii_strtoll(name + 1, NULL, 10) : -1;
    return number < assembly->expr->operand_count ? (int)number : -1;
}

const IrType *ptx_register_type(const Assembly *assembly, const char *name) {
    int index = statement_operand(assembly, name);
    const IrType *type = index >= 0 ? assembly->expr->operands[index]->type : NULL;
    if (type && index < assembly->expr->integer)
        type = type->element;
    return type && !ir_is_aggregate(type) ? type : &type_size;
}

Term *ptx_unknown(Assembly *assembly, const IrType *type) {
    return unknown_value(assembly->walk->analysis, type, TRAIT_GUESS | TRAIT_COLLECTIVE,
                         assembly->inputs, assembly->input_count);
}

// PTX ISA, Special Registers.
static Term *special_register(const Assembly *assembly, const char *name) {
    const KernelRun *run = assembly->walk->run;
    Terms *terms = assembly->walk->terms;
    name += strspn(name, "%");
    const char *dot = strchr(name, '.');
    int axis = dot ? dot[1] - 'x' : -1;
    if (g_str_equal(name, "laneid"))
        return run_lane(terms, run);
    if (g_str_equal(name, "cluster_ctarank"))
        return run_cluster_rank(terms, run);
    if (g_str_equal(name, "cluster_nctarank"))
        return run_cluster_size(terms, run);
    if (assembly->walk->trace && (strstr(name, "clock") || strstr(name, "globaltimer")))
        return terms->zero;
    if (axis < 0 || axis > 2)
        return NULL;
    Term *cluster = strstr(name, "cluster") ? run_cluster_extent(terms, run, axis) : NULL;
    if (cluster && *name == 'c')
        return g_str_has_prefix(name, "cluster_nctaid.") ? cluster
               : g_str_has_prefix(name, "clusterid.")
                   ? term_div(terms, run->block_index[axis], cluster)
                   : term_mod(terms, run->block_index[axis], cluster);
    if (g_str_has_prefix(name, "nctaid."))
        return run_grid_extent(terms, run, axis);
    return g_str_has_prefix(name, "tid.")     ? run->thread[axis]
           : g_str_has_prefix(name, "ntid.")  ? term_constant(terms, run->block[axis])
           : g_str_has_prefix(name, "ctaid.") ? run->block_index[axis]
                                              : NULL;
}

Term *ptx_register_value(Assembly *assembly, const char *name) {
    Walk *walk = assembly->walk;
    if (*name == '!')
        return term_not(walk->terms,
                        term_truth(walk->terms, ptx_register_value(assembly, name + 1)));
    char *end;
    uint64_t number = g_ascii_strtoull(name, &end, 0);
    if (end != name && (!*end || *end == 'U'))
        return term_constant(walk->terms, (int64_t)number);
    Term *value = g_hash_table_lookup(assembly->registers, name);
    int index = statement_operand(assembly, name);
    if (!value && index >= assembly->expr->integer)
        value = assembly->operands[index];
    else if (!value && index >= 0)
        value =
            place_load(walk, assembly->operands[index], ptx_register_type(assembly, name), NULL);
    else if (!value)
        value = special_register(assembly, name);
    return value ? state_refine(walk, value) : ptx_unknown(assembly, &type_size);
}

Term *ptx_operand_value(Assembly *assembly, int index) {
    return ptx_register_value(assembly, ptx_operand(assembly, index));
}

void ptx_set_register(Assembly *assembly, const char *name, Term *value) {
    Walk *walk = assembly->walk;
    Term *old = g_hash_table_lookup(assembly->registers, name);
    if (!old && !term_is_true(assembly->runs))
        old = ptx_register_value(assembly, name);
    g_hash_table_insert(assembly->registers, g_strdup(name),
                        old ? term_choice(walk->terms, assembly->runs, value, old) : value);
}

void ptx_set_result(Assembly *assembly, Term *value) {
    const char *target = ptx_operand(assembly, 0);
    g_auto(GStrv) names = *target && *target != '[' ? ptx_registers(target) : g_new0(char *, 1);
    for (char **name = names; *name; name++)
        ptx_set_register(
            assembly, *name,
            value && !names[1] ? value : ptx_unknown(assembly, ptx_register_type(assembly, *name)));
}

int ptx_find_address(const Assembly *assembly, int first) {
    for (int i = first; i < assembly->now->operand_count; i++)
        if (*ptx_operand(assembly, i) == '[')
            return i;
    return -1;
}

Term *ptx_address(Assembly *assembly, int index, const IrExpr **source) {
    const char *text = ptx_operand(assembly, index);
    // The coordinates of "[%1, {%2, %3}]" are no part of the address.
    g_autofree char *inside = g_strndup(text, strcspn(text, ",]"));
    g_auto(GStrv) parts = g_strsplit(inside + (*inside == '['), "+", -1);
    Term *address = assembly->walk->terms->zero;
    for (char **part = parts; *part; part++)
        address = term_add(assembly->walk->terms, address, ptx_register_value(assembly, *part));
    int base = parts[0] ? statement_operand(assembly, parts[0]) : -1;
    if (source)
        *source = base >= assembly->expr->integer ? assembly->expr->operands[base] : NULL;
    return address;
}

MemoryOrder ptx_memory_order(const Assembly *assembly) {
    return ptx_has(assembly, "acq_rel")   ? MEMORY_ACQUIRE_RELEASE
           : ptx_has(assembly, "acquire") ? MEMORY_ACQUIRE
           : ptx_has(assembly, "release") ? MEMORY_RELEASE
           : ptx_has(assembly, "relaxed") ? MEMORY_RELAXED
                                          : MEMORY_UNSTATED;
}

Domain ptx_domain(const Assembly *assembly, Domain otherwise) {
    if (ptx_has(assembly, "gpu") || ptx_has(assembly, "sys") || ptx_has(assembly, "gl"))
        return DOMAIN_GRID;
    return ptx_has(assembly, "cluster") ? DOMAIN_CLUSTER
           : ptx_has(assembly, "cta")   ? DOMAIN_BLOCK
                                        : otherwise;
}
