#include "lint/analysis/models/cub_storage.h"

#include <string.h>

// A call that asked for a size.
typedef struct {
    const IrFunction *function;
    Scratch scratch;
    Term *count, *input;
    Span span;
    bool is_spent;
} Query;

static Memo queries_memo; // the symbol that a Query got, to that Query

bool takes_cub_storage(const Call *call) {
    const IrType *size = parameter_type(call, 1);
    return g_str_has_prefix(call->function->name, "cub::Device") && call->count > 2 &&
           parameter_type(call, 0)->kind == TYPE_POINTER && size->is_reference &&
           size->element->kind == TYPE_INT;
}

static Term *ask(const Call *call, Scratch scratch, Term *count) {
    Walk *walk = call->walk;
    Query query = {call->function, scratch, count, argument(call, 2), call->expr->span, false};
    Symbol *answer = symbol_new(walk->terms, TRAIT_OPAQUE, 1, INT32_MAX, "CUB's storage");
    g_hash_table_insert(analysis_memo(walk->analysis, &queries_memo), answer,
                        arena_copy(walk->analysis->arena, &query, sizeof query));
    Term *bytes = term_apply(walk->terms, answer, NULL, 0);
    g_hash_table_add(walk->scaled, bytes);
    return bytes;
}

static void require_fit(Work *work, const Query *query, Scratch scratch, Term *count) {
    const Call *call = work->call;
    Terms *terms = call->walk->terms;
    const char *help = "ask with the very call that will run, and keep the largest size";
    if (query->scratch && scratch > query->scratch && count == query->count)
        work_require(work, terms->one,
                     arena_printf(call->walk->store.arena,
                                  "is given the storage that %s asked for, and needs more",
                                  query->function->name),
                     help);
    // Only a sort's storage grows with every item.
    if (query->function == call->function &&
        (scratch == SCRATCH_KEYS || scratch == SCRATCH_PAIRS) && count && query->count)
        work_require(work, term_lt(terms, query->count, count),
                     "is given the storage for fewer items", help);
}

Term *use_cub_storage(Work *work, const Algorithm *row, Term *count) {
    const Call *call = work->call;
    Walk *walk = call->walk;
    Terms *terms = walk->terms;
    const IrType *type = parameter_type(call, 1)->element;
    Term *storage = argument(call, 0),
         *bytes = state_refine(walk, place_load(walk, argument(call, 1), type, NULL));
    const Object *object = pointer_resolve(walk, storage, NULL).object;
    // cudaMalloc of no bytes gives a null pointer, which is a way to ask for the size.
    bool is_empty =
        object && object->size == terms->zero && g_strcmp0(object->origin, "cudaMalloc") == 0;
    Term *runs = is_empty ? terms->zero : state_decide(walk, term_truth(terms, storage));
    Query *query = g_hash_table_lookup(analysis_memo(walk->analysis, &queries_memo), bytes->symbol);
    Scratch scratch = row ? row->scratch : SCRATCH_NONE;
    place_store(walk, argument(call, 1), type,
                term_choice(terms, runs, bytes, ask(call, scratch, count)), NULL);
    if (term_is_false(runs)) {
        if (query && !query->is_spent && query->function == call->function &&
            query->count == count && query->input == argument(call, 2) &&
            !span_same_start(query->span, call->expr->span))
            work_require(work, terms->one,
                         "is again given no storage, so it only asks for the size",
                         "allocate the storage between the two calls");
        return runs;
    }
    if (term_is_true(runs) && (term_is_false(bytes) || (object && object->size == terms->zero)))
        work_require(work, terms->one, "is given no bytes of temporary storage",
                     "first call it with a null pointer to get the size, and then allocate that");
    else
        work_on_device(work, (Array){storage, 0, bytes, 1, .writes = true});
    if (query) {
        query->is_spent = true;
        require_fit(work, query, scratch, count);
    }
    return runs;
}
