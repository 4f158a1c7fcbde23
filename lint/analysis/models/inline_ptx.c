// Inline PTX, run instruction by instruction. What an unmodelled one gives is unknown.
#include "lint/analysis/models/ordering_models.h"

#include "lint/analysis/memory/warp_lanes.h"
#include "lint/cuda/arch.h"
#include "lint/cuda/ptx_syntax.h"

#include <string.h>

enum { MOST_INPUTS = 8 };

typedef struct {
    Walk *walk;
    const IrExpr *expr;
    Term **operands;       // the address of each output, then the value of each input
    GHashTable *registers; // a name such as "%0" or "p", to what was last put there
    Term *inputs[MOST_INPUTS + 1];
    int input_count;
    const PtxInstruction *now;
} Assembly;

static const char *operand_text(const Assembly *assembly, int index) {
    return index >= 0 && index < assembly->now->operand_count ? assembly->now->operands[index] : "";
}

// Which operand of the statement "%2" is; -1 for other text.
static int statement_operand(const Assembly *assembly, const char *name) {
    int64_t number =
        name[0] == '%' && g_ascii_isdigit(name[1]) ? g_ascii_strtoll(name + 1, NULL, 10) : -1;
    return number < assembly->expr->operand_count ? (int)number : -1;
}

static const IrType *register_type(const Assembly *assembly, const char *name) {
    int index = statement_operand(assembly, name);
    const IrType *type = index >= 0 && index < assembly->expr->integer
                             ? assembly->expr->operands[index]->type->element
                             : NULL;
    return type && !ir_is_aggregate(type) ? type : &type_size;
}

static Term *unknown_register(Assembly *assembly, const IrType *type) {
    return unknown_value(assembly->walk->analysis, type, TRAIT_GUESS | TRAIT_COLLECTIVE,
                         assembly->inputs, assembly->input_count);
}

static Term *special_register(const Assembly *assembly, const char *name) {
    const KernelRun *run = assembly->walk->run;
    name += strspn(name, "%");
    const char *dot = strchr(name, '.');
    int axis = dot ? dot[1] - 'x' : -1;
    if (g_str_equal(name, "laneid"))
        return run_lane(assembly->walk->terms, run);
    if (axis < 0 || axis > 2)
        return NULL;
    return g_str_has_prefix(name, "tid.")     ? run->thread[axis]
           : g_str_has_prefix(name, "ctaid.") ? run->block_index[axis]
                                              : NULL;
}

static Term *value_of(Assembly *assembly, const char *name) {
    Walk *walk = assembly->walk;
    char *end;
    int64_t number = g_ascii_strtoll(name, &end, 0);
    if (end != name && (!*end || *end == 'U'))
        return term_constant(walk->terms, number);
    Term *value = g_hash_table_lookup(assembly->registers, name);
    int index = statement_operand(assembly, name);
    if (!value && index >= assembly->expr->integer)
        value = assembly->operands[index];
    else if (!value && index >= 0)
        value = place_load(walk, assembly->operands[index], register_type(assembly, name), NULL);
    else if (!value)
        value = special_register(assembly, name);
    return value ? value : unknown_register(assembly, &type_size);
}

static Term *operand_value(Assembly *assembly, int index) {
    return value_of(assembly, operand_text(assembly, index));
}

// The position of the first operand in brackets from `first` on; -1 for none.
static int address_operand(const Assembly *assembly, int first) {
    for (int i = first; i < assembly->now->operand_count; i++)
        if (*operand_text(assembly, i) == '[')
            return i;
    return -1;
}

// "[%1+16]". Sets `source` to the expression of its base, if that is an input.
static Term *address_at(Assembly *assembly, int index, const IrExpr **source) {
    const char *text = operand_text(assembly, index);
    g_auto(GStrv) parts = g_strsplit_set(text + (*text == '['), "+],", -1);
    Term *address = assembly->walk->terms->zero;
    for (char **part = parts; *part && **part; part++)
        address = term_add(assembly->walk->terms, address, value_of(assembly, *part));
    int base = parts[0] ? statement_operand(assembly, parts[0]) : -1;
    *source = base >= assembly->expr->integer ? assembly->expr->operands[base] : NULL;
    return address;
}

// Puts `value` in the registers of the first operand, or with NULL an unknown in each.
static void assign(Assembly *assembly, Term *value) {
    const char *target = operand_text(assembly, 0);
    g_auto(GStrv) names = *target && *target != '[' ? ptx_registers(target) : g_new0(char *, 1);
    for (char **name = names; *name; name++)
        g_hash_table_insert(assembly->registers, g_strdup(*name),
                            value && !names[1] && !assembly->now->predicate
                                ? value
                                : unknown_register(assembly, register_type(assembly, *name)));
}

static bool has(const Assembly *assembly, const char *modifier) {
    return ptx_has_modifier(assembly->now, modifier);
}

static MemoryOrder stated_order(const Assembly *assembly) {
    return has(assembly, "acq_rel")   ? MEMORY_ACQUIRE_RELEASE
           : has(assembly, "acquire") ? MEMORY_ACQUIRE
           : has(assembly, "release") ? MEMORY_RELEASE
           : has(assembly, "relaxed") ? MEMORY_RELAXED
                                      : MEMORY_UNSTATED;
}

static Scope stated_scope(const Assembly *assembly) {
    return has(assembly, "cta") ? SCOPE_BLOCK : SCOPE_GRID;
}

static void run_atomic(Assembly *assembly, SyncEffect effect) {
    const IrExpr *source;
    int place = address_operand(assembly, 0);
    const IrType *type = register_type(assembly, operand_text(assembly, 0));
    Atomic atomic = {.effect = effect,
                     .scope = stated_scope(assembly),
                     .memory_order = stated_order(assembly),
                     .address = address_at(assembly, place, &source),
                     .size = ptx_access_size(assembly->now),
                     .operand = operand_value(assembly, place + 1),
                     .desired = operand_value(assembly, place + 2),
                     .is_discarded = place == 0};
    atomic.at = access_through(assembly->walk, source, type, assembly->expr->span);
    Term *old = perform_atomic(assembly->walk, &atomic, type);
    g_auto(GStrv) names = ptx_registers(operand_text(assembly, 0));
    for (char **name = names; *name && place > 0; name++)
        g_hash_table_insert(assembly->registers, g_strdup(*name), old);
}

static void record_plain(Assembly *assembly, AccessKind kind, Term *address, int64_t size,
                         Term *value, const IrExpr *source) {
    Walk *walk = assembly->walk;
    IrType type = {
        .kind = TYPE_INT, .size = size, .is_volatile = has(assembly, "cg") || has(assembly, "cv")};
    guint first = walk->run->accesses->len;
    record_access(walk, kind, address, size, value,
                  access_through(walk, source, &type, assembly->expr->span));
    for (guint i = first; i < walk->run->accesses->len; i++) {
        Access *access = walk->run->accesses->pdata[i];
        access->address = NULL;
        access->alignment = size;
    }
}

static void run_load(Assembly *assembly) {
    Walk *walk = assembly->walk;
    const IrExpr *source;
    Term *address = address_at(assembly, 1, &source);
    int64_t size = ptx_access_size(assembly->now);
    record_plain(assembly, ACCESS_READ, address, size, NULL, source);
    g_auto(GStrv) names = ptx_registers(operand_text(assembly, 0));
    int64_t count = g_strv_length(names);
    for (int64_t i = 0; i < count; i++) {
        IrType *type =
            arena_copy(walk->analysis->arena, register_type(assembly, names[i]), sizeof *type);
        type->is_volatile = has(assembly, "cg") || has(assembly, "cv");
        g_hash_table_insert(
            assembly->registers, g_strdup(names[i]),
            place_load(walk, term_plus(walk->terms, address, i * size / count), type, NULL));
    }
}

static void run_store(Assembly *assembly) {
    Walk *walk = assembly->walk;
    const IrExpr *source;
    Term *address = address_at(assembly, 0, &source);
    int64_t size = ptx_access_size(assembly->now);
    g_auto(GStrv) names = ptx_registers(operand_text(assembly, 1));
    Term *value = value_of(assembly, names[0] ? names[0] : "");
    record_plain(assembly, ACCESS_WRITE, address, size, value, source);
    write_anywhere_if_lost(walk, address, assembly->expr->span);
    place_forget(walk, address, term_constant(walk->terms, size), value);
}

// Volatile accesses to global memory are relaxed atomics in all but name.
static void run_access(Assembly *assembly, bool is_load) {
    bool is_shared = strstr(assembly->now->opcode, ".shared");
    if (stated_order(assembly) != MEMORY_UNSTATED || (has(assembly, "volatile") && !is_shared))
        run_atomic(assembly, is_load ? SYNC_ATOMIC_LOAD : SYNC_ATOMIC_STORE);
    else if (is_load && has(assembly, "volatile"))
        assign(assembly, NULL);
    else
        (is_load ? run_load : run_store)(assembly);
}

// Eight lanes give the rows of each matrix, and every lane gets a part of each.
static void load_matrices(Assembly *assembly) {
    enum { ROW_BYTES = 16, ROWS = 8 };
    Walk *walk = assembly->walk;
    const IrExpr *source;
    Term *address = address_at(assembly, 1, &source), *path = walk->state.path;
    int matrices = has(assembly, "x4") ? 4 : has(assembly, "x2") ? 2 : 1;
    record_possible_sync(walk, SCOPE_WARP);
    state_assume(walk, term_lt(walk->terms, run_lane(walk->terms, walk->run),
                               term_constant(walk->terms, (int64_t)matrices * ROWS)));
    record_plain(assembly, ACCESS_READ, address, ROW_BYTES, NULL, source);
    walk->state.path = path;
    record_possible_sync(walk, SCOPE_WARP);
    assign(assembly, NULL);
}

// A further operand limits the bytes that are read; a predicate there says that none are.
static void run_copy(Assembly *assembly) {
    Terms *terms = assembly->walk->terms;
    AsyncCopy copy = {.bytes = operand_value(assembly, 2), .span = assembly->expr->span};
    copy.to = address_at(assembly, 0, &copy.to_source);
    copy.from = address_at(assembly, 1, &copy.from_source);
    copy.alignment = term_is_constant(copy.bytes) ? copy.bytes->value : 0;
    copy.bytes_read = copy.bytes;
    if (assembly->now->operand_count > 3 + has(assembly, "L2::cache_hint")) {
        const char *name = operand_text(assembly, 3);
        Term *limit = operand_value(assembly, 3);
        copy.bytes_read = name[0] == '%' || g_ascii_isdigit(name[0])
                              ? term_min(terms, limit, copy.bytes)
                              : term_choice(terms, limit, terms->zero, copy.bytes);
    }
    start_copy(assembly->walk, &copy);
}

static Term *comparison(Assembly *assembly) {
    Terms *terms = assembly->walk->terms;
    Term *a = operand_value(assembly, 1), *b = operand_value(assembly, 2);
    return has(assembly, "eq")   ? term_eq(terms, a, b)
           : has(assembly, "ne") ? term_ne(terms, a, b)
           : has(assembly, "lt") ? term_lt(terms, a, b)
           : has(assembly, "le") ? term_le(terms, a, b)
           : has(assembly, "gt") ? term_lt(terms, b, a)
           : has(assembly, "ge") ? term_le(terms, b, a)
                                 : NULL;
}

// `index` counts the operands besides the barrier's number and the count of its threads.
static void run_barrier(Assembly *assembly, const SyncModel *model) {
    bool has_count = assembly->now->operand_count > 1 + model->index;
    meet_in_block(assembly->walk, assembly->now->opcode, has_count, assembly->expr->span);
    if (model->index)
        assign(assembly, NULL);
}

static void surrender_addresses(Assembly *assembly) {
    for (int i = address_operand(assembly, 0); i >= 0; i = address_operand(assembly, i + 1)) {
        const IrExpr *source;
        Term *address = address_at(assembly, i, &source);
        surrender(assembly->walk, address, false, false, assembly->expr->span);
        write_anywhere_if_lost(assembly->walk, address, assembly->expr->span);
    }
}

static void run_unmodelled(Assembly *assembly, const SyncModel *model) {
    SyncEffect effect = model ? model->effect : SYNC_NOTHING;
    if (effect != SYNC_PREFETCH)
        surrender_addresses(assembly);
    if (effect == SYNC_POSSIBLE_BARRIER)
        record_possible_sync(assembly->walk, model->scope);
    else if (effect == SYNC_SPLIT_BARRIER)
        meet_in_halves(assembly->walk, model->scope);
    else if (effect == SYNC_REDUCE || effect == SYNC_MATCH)
        record_possible_exchange(assembly->walk);
    if (effect == SYNC_SPLIT_BARRIER)
        record_unseen_sync(assembly->walk, model->scope);
    assign(assembly, NULL);
}

static bool run_synchronisation(Assembly *assembly, const SyncModel *model) {
    Walk *walk = assembly->walk;
    Span span = assembly->expr->span;
    switch (model->effect) {
    case SYNC_BARRIER:
        run_barrier(assembly, model);
        return true;
    case SYNC_WARP_BARRIER:
        record_barrier(walk, (Barrier){.name = assembly->now->opcode,
                                       .scope = SCOPE_WARP,
                                       .group = WARP_SIZE,
                                       .mask = operand_value(assembly, 0),
                                       .span = span});
        return true;
    case SYNC_FENCE:
        record_fence(walk, stated_scope(assembly), span);
        return true;
    case SYNC_COMMIT:
        commit_copies(walk);
        return true;
    case SYNC_WAIT_PRIOR:
        await_copies(walk, operand_value(assembly, 0));
        return true;
    case SYNC_WAIT_ALL:
        await_all_copies(walk);
        return true;
    case SYNC_EXIT:
        record_exit(walk);
        return true;
    case SYNC_TRAP:
        state_end_path(walk);
        return true;
    default:
        return false;
    }
}

static void run_instruction(Assembly *assembly) {
    const SyncModel *model = sync_of_instruction(assembly->now->opcode);
    SyncEffect effect = model ? model->effect : SYNC_NOTHING;
    if (effect == SYNC_LOAD || effect == SYNC_STORE)
        run_access(assembly, effect == SYNC_LOAD);
    else if (effect >= SYNC_ATOMIC_LOAD && effect <= SYNC_ATOMIC_UPDATE)
        run_atomic(assembly, effect);
    else if (effect == SYNC_LOAD_MATRIX)
        load_matrices(assembly);
    else if (effect == SYNC_COPY)
        run_copy(assembly);
    else if (effect == SYNC_MOVE)
        assign(assembly, operand_value(assembly, 1));
    else if (effect == SYNC_ADD)
        assign(assembly, term_add(assembly->walk->terms, operand_value(assembly, 1),
                                  operand_value(assembly, 2)));
    else if (effect == SYNC_COMPARE)
        assign(assembly, comparison(assembly));
    else if (!model || !run_synchronisation(assembly, model))
        run_unmodelled(assembly, model);
}

static void run_predicated(Assembly *assembly) {
    Walk *walk = assembly->walk;
    Term *test = term_truth(walk->terms, value_of(assembly, assembly->now->predicate));
    test = assembly->now->is_negated ? term_not(walk->terms, test) : test;
    State before = state_save(walk);
    state_assume(walk, test);
    run_instruction(assembly);
    bool goes_on = !walk_is_dead(walk);
    State after = state_save(walk);
    walk->state = before;
    state_assume(walk, term_not(walk->terms, test));
    state_join(walk, after);
    if (goes_on)
        walk->state.path = before.path;
}

// Jumps are not followed, so code with one, or whose text is not known, is as good as unseen.
static bool is_straight(const GPtrArray *instructions) {
    for (guint i = 0; i < instructions->len; i++) {
        const SyncModel *model =
            sync_of_instruction(((const PtxInstruction *)instructions->pdata[i])->opcode);
        if (model && model->effect == SYNC_BRANCH)
            return false;
    }
    return instructions->len > 0;
}

static void run_unseen(Assembly *assembly) {
    Walk *walk = assembly->walk;
    const IrExpr *expr = assembly->expr;
    for (int i = (int)expr->integer; i < expr->operand_count; i++)
        surrender(walk, assembly->operands[i], false, false, expr->span);
    if (walk->run && expr->text && *expr->text) {
        meet_in_halves(walk, SCOPE_GRID);
        record_unseen_sync(walk, SCOPE_GRID);
    }
}

static const GPtrArray *instructions_of(Analysis *analysis, const IrExpr *expr) {
    GPtrArray *instructions = g_hash_table_lookup(analysis->models, expr);
    if (!instructions) {
        instructions = ptx_instructions(analysis->arena, expr->text ? expr->text : "");
        g_hash_table_insert(analysis->models, (void *)expr, instructions);
    }
    return instructions;
}

static void store_outputs(Assembly *assembly) {
    for (int i = 0; i < assembly->expr->integer; i++) {
        g_autofree char *name = g_strdup_printf("%%%d", i);
        const IrType *type = assembly->expr->operands[i]->type->element;
        Term *value = g_hash_table_lookup(assembly->registers, name);
        if (!type || ir_is_aggregate(type))
            place_forget(assembly->walk, assembly->operands[i], NULL, NULL);
        else
            place_store(assembly->walk, assembly->operands[i], type,
                        value ? value : unknown_register(assembly, type), NULL);
    }
}

void evaluate_asm(Walk *walk, const IrExpr *expr) {
    g_autofree Term **operands = g_new0(Term *, expr->operand_count + 1);
    g_autoptr(GHashTable) registers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Assembly assembly = {.walk = walk, .expr = expr, .operands = operands, .registers = registers};
    for (int i = 0; i < expr->operand_count; i++) {
        operands[i] = evaluate(walk, expr->operands[i]);
        if (i >= expr->integer && assembly.input_count < MOST_INPUTS)
            assembly.inputs[assembly.input_count++] = operands[i];
    }
    const GPtrArray *instructions = walk->run ? instructions_of(walk->analysis, expr) : NULL;
    if (walk->run)
        assembly.inputs[assembly.input_count++] = value_of_thread(walk, TRAIT_COLLECTIVE);
    if (!instructions || !is_straight(instructions)) {
        run_unseen(&assembly);
        instructions = NULL;
    }
    for (guint i = 0; instructions && i < instructions->len && !walk_is_dead(walk); i++) {
        assembly.now = instructions->pdata[i];
        (assembly.now->predicate ? run_predicated : run_instruction)(&assembly);
    }
    store_outputs(&assembly);
}
