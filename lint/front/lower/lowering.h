// What the parts of lowering share. A `place` is an IrExpr that yields an address. A `destination`
// is a place without effects, which every user duplicates.
#pragma once

#include "lint/front/lower/cursors.h"
#include "lint/front/lower/lower.h"

typedef struct Type Type;
typedef struct Record Record;
typedef struct Function Function;

struct Type {
    IrType ir;
    CXType clang;
    Type *unqualified, *pointer;
    Record *record; // through record_of
};

typedef enum {
    SPECIAL_CONSTRUCT,
    SPECIAL_COPY,
    SPECIAL_MOVE,
    SPECIAL_COPY_ASSIGN,
    SPECIAL_MOVE_ASSIGN,
    SPECIAL_DESTROY,
    SPECIAL_NONE,
} Special;

enum { SPECIAL_COUNT = SPECIAL_NONE };

// A base class or a field.
typedef struct {
    CXCursor cursor;
    const char *name;
    Type *type;
    int64_t offset;
    bool is_base, is_bit_field;
    void *capture; // in a closure: the key of the variable that it holds, or NULL for `this`
} Member;

struct Record {
    Type *type;
    CXCursor cursor;
    CXCursor pattern; // what lists its methods: libclang shows nothing inside a template instance
    Member *members;
    int member_count;
    Cursors declarations; // the children of `pattern`
    bool is_instance, is_union, is_closure, is_empty;
    bool is_broken;    // a member failed to parse, so the layout is made up
    bool has_captures; // a closure's are known
    bool is_judged[SPECIAL_COUNT], is_trivial[SPECIAL_COUNT]; // through is_trivial
    Function *specials[SPECIAL_COUNT];
    Function *maker, *free_function; // of a closure
};

struct Function {
    IrFunction ir;
    CXCursor cursor;      // the definition if there is one; null if the compiler supplies it
    Record *owner;        // of a user's method
    Special synthesis;    // what its body does member by member
    bool is_pattern;      // a kernel template with no instance
    bool has_no_side;     // no attribute says where it runs
    Function *dispatched; // what a virtual call of it reaches
    GPtrArray *callees;   // of Function
    bool does_gpu_work;   // it launches, allocates or copies; through gaps.c, also by its callees
    const IrGap *flaw;    // the first thing in it that was not understood
};

typedef enum {
    ERROR_MEANING,
    ERROR_UNDECLARED, // a name
    ERROR_SYNTAX,
    ERROR_DIRECTIVE, // an #error
    ERROR_NO_HEADER,
    ERROR_LOSES_REST, // of the file, as an open comment does
} ErrorKind;

// One of clang's errors.
typedef struct {
    IrGap gap;
    ErrorKind kind;
} ParseError;

// What an expression denotes. Records and arrays are always places.
typedef struct {
    IrExpr *expr;
    Type *type;
    bool is_place;
    bool is_built; // in the destination that was offered
} Operand;

typedef struct {
    CXCursor cursor;
    Span span;
    const char *name;
    bool is_template;
} FunctionExtent;

// A local whose destructor is due when `scope` is left.
typedef struct {
    IrVariable *variable;
    Span scope;
} Cleanup;

// A statement that `break` or `continue` can leave. Label 0 means the IR's own BREAK or CONTINUE.
typedef struct Breakable {
    struct Breakable *outer;
    bool is_loop;
    int break_label;
    guint first_cleanup;
    bool is_left;
    IrVariable *selector; // a switch's value,
    GPtrArray *tests;     // its jumps to cases,
    int default_label;    // and where it goes otherwise
} Breakable;

// What was being built when a block was opened.
typedef struct {
    GPtrArray *statements;
    Span scope;
    guint first_cleanup;
} Block;

// The state of the function, or the initializer of a global, that is being lowered.
typedef struct {
    Arena *arena;
    Function *function; // NULL in an initializer
    bool folds_all, is_pattern, is_too_deep;
    bool keeps_span; // in a default argument, which belongs to the call
    bool reads_foreign_local;
    bool knows_if_generic, is_generic; // through is_generic_text
    IrExpr *self;                      // yields `this`
    Record *closure;
    GHashTable *locals; // declaration key to IrVariable
    GPtrArray *named;   // of IrVariable, in order of declaration
    int local_count, label_count, depth;
    GHashTable *labels;
    GPtrArray *statements; // of the block being built
    GArray *cleanups;
    GPtrArray *temporaries; // of IrVariable, to destroy after the full expression
    Breakable *breakable;
    Span scope, span;  // of the nearest block, and the nearest expression or statement
    GPtrArray *errors; // of IrGap: those inside this function
} Body;

typedef struct {
    IrUnit *unit;
    Arena *arena; // lasts until the unit is lowered
    ParsedFiles source;
    Account *account;
    GArray *launch_places; // of Span: those that are in the IR
    GArray
        *templates; // of CXCursor: the definitions of function templates and of templates' methods
    bool is_c, is_host_pass;
    GHashTable *types, *functions, *globals, *constants, *identities, *library_functions;
    GHashTable *instance_methods;    // record's declaration key to a GArray of CXCursor
    GHashTable *dependent_constants; // their text, to an IrVariable
    GHashTable *named_globals;       // name to CXCursor
    GHashTable *named_functions;     // to their overloads; only in a file with errors
    GHashTable *kernel_names;
    GHashTable *work_macros; // their names, to the work that they hide; only with errors
    GArray *virtual_methods, *free_operators, *library_instances, *getters; // of CXCursor
    GArray *function_extents; // of FunctionExtent; kept only if there are errors
    GPtrArray *record_types;  // of Type
    GQueue pending_functions, pending_globals;
    GPtrArray *errors;           // of ParseError
    GPtrArray *overruled_errors; // those that count only if the parse for the host has them too
    const IrGap *missing_header;
    bool lacks_library; // a header is absent or lacks a name, so errors need not mean broken source
    Type *void_type, *bool_type, *int_type, *size_type, *char_type, *unknown_type, *bits_type;
    Body *body;
} Lowering;

static inline Type *as_type(const IrType *type) {
    return (Type *)type;
}

static inline Type *element_of(const Type *type) {
    return as_type(type->ir.element);
}

static inline bool is_aggregate(const Type *type) {
    return ir_is_aggregate(&type->ir);
}

static inline bool is_integer(const Type *type) {
    return type->ir.kind == TYPE_INT || type->ir.kind == TYPE_BOOL;
}

static inline Operand as_value(IrExpr *expr) {
    return (Operand){.expr = expr, .type = as_type(expr->type)};
}

static inline Operand as_place(IrExpr *place, Type *type) {
    return (Operand){.expr = place, .type = type, .is_place = true};
}

// lower.c
void add_instance_method(Lowering *l, CXCursor record, CXCursor method);

// types.c
void create_basic_types(Lowering *l);
Type *lower_type(Lowering *l, CXType clang);
Type *type_of(Lowering *l, CXCursor cursor);
bool hides_unknown_type(CXType type);
Type *declared_type(Lowering *l, CXCursor declaration);
Type *pointer_to(Lowering *l, Type *type);
Type *reference_to(Lowering *l, Type *type);
Type *qualified_copy(Lowering *l, Type *plain, bool is_const, bool is_volatile);
Type *decayed(Lowering *l, Type *type);
bool is_function_type(const Type *type);
bool is_library_type(const Type *type, const char *name);
int64_t first_integer_argument(CXCursor instance);
void list_fields(Lowering *l);

// records.c
Record *record_of(Lowering *l, Type *type);
bool is_empty_struct(Lowering *l, Type *type);
bool find_base(Lowering *l, Type *derived, Type *base, int64_t *offset);
const Member *find_member(const Record *record, CXCursor field);
void seal_private_fields(Lowering *l, const Record *record);
Cursors methods_of(Lowering *l, const Record *record);
CXCursor find_method(Lowering *l, Type *type, const char *name, int parameter_count);
CXCursor default_initializer(Lowering *l, const Member *member);
Operand member_place(Lowering *l, IrExpr *object, const Member *member);
Operand field_place(Lowering *l, Operand object, CXCursor field);
Operand base_place(Lowering *l, Operand object, Type *base);

// nodes.c. Nodes take the body's current span; NULL stands for no effect.
IrExpr *make_expr(Lowering *l, IrExprKind kind, Type *type, int operand_count);
IrExpr *make_unary(Lowering *l, IrExprKind kind, Type *type, IrExpr *a);
IrExpr *make_binary(Lowering *l, IrExprKind kind, Type *type, IrExpr *a, IrExpr *b);
IrExpr *make_operation(Lowering *l, IrOperator op, Type *type, IrExpr *a, IrExpr *b);
IrExpr *make_choice(Lowering *l, Type *type, IrExpr *test, IrExpr *yes, IrExpr *no);
IrExpr *make_int(Lowering *l, Type *type, int64_t value);
IrExpr *make_zero(Lowering *l, Type *type);
IrExpr *make_nothing(Lowering *l);
IrExpr *make_address(Lowering *l, IrVariable *variable);
IrExpr *make_read(Lowering *l, IrVariable *variable);
IrExpr *make_field(Lowering *l, IrExpr *object, int64_t offset, const char *name, Type *type);
IrExpr *make_index(Lowering *l, IrExpr *pointer, IrExpr *index);
IrExpr *make_store(Lowering *l, IrExpr *place, Type *type, IrExpr *value);
IrExpr *make_copy(Lowering *l, IrExpr *to, IrExpr *from, Type *type);
IrExpr *make_clear(Lowering *l, IrExpr *place, Type *type);
IrExpr *make_increment(Lowering *l, IrVariable *variable);
IrExpr *make_call(Lowering *l, Function *callee, IrExpr *const *arguments, int count);
IrExpr *make_function(Lowering *l, CXCursor declaration);
IrExpr *make_sequence(Lowering *l, const GPtrArray *steps);
IrExpr *then(Lowering *l, IrExpr *first, IrExpr *second);
IrExpr *duplicate(Lowering *l, const IrExpr *expr);
IrExpr *without_result(IrExpr *expr);
IrStmt *make_stmt(Lowering *l, IrStmtKind kind, IrExpr *expr);
IrStmt *make_block(Lowering *l, const GPtrArray *statements);
IrExpr *make_counted_loop(Lowering *l, IrVariable *counter, IrExpr *count, IrExpr *step);

// conversions.c
IrExpr *value_of(Lowering *l, Operand operand);
IrExpr *convert_to(Lowering *l, Operand operand, Type *type);
IrExpr *address_of(Lowering *l, Operand operand);
IrExpr *bind_reference(Lowering *l, Operand operand, Type *reference);
Operand dereference(Lowering *l, IrExpr *pointer);
Operand lower_implicit_cast(Lowering *l, CXCursor cursor, CXCursor inner, IrExpr *destination);
// NULL if the cursor stands where it is used, or in a library's macro.
Span *place_in_macro(Lowering *l, CXCursor cursor);
Operand lower_explicit_cast(Lowering *l, CXCursor cursor, IrExpr *destination);

// constants.c
bool evaluate_integer(CXCursor cursor, int64_t *value);
IrExpr *fold(Lowering *l, CXCursor cursor);
IrExpr *fold_variable(Lowering *l, CXCursor variable);
IrExpr *lower_float(Lowering *l, CXCursor cursor);

// generic_text.c
bool is_generic_text(Lowering *l, CXCursor literal);

// attributes.c
// Without its body, and with its macros expanded.
const char *printed_declaration(Lowering *l, CXCursor declaration);
int launch_bound_of(Lowering *l, CXCursor kernel, CXCursor attribute);

// expressions.c. A record that is a prvalue is built at `destination`, if that is not NULL.
Operand lower_at(Lowering *l, CXCursor cursor, IrExpr *destination);
Operand lower_operand(Lowering *l, CXCursor cursor);
IrExpr *lower_as(Lowering *l, CXCursor cursor, Type *type);
IrExpr *lower_effect(Lowering *l, CXCursor cursor);

// builtin_operators.c
Operand lower_unary(Lowering *l, CXCursor cursor);
Operand lower_binary(Lowering *l, CXCursor cursor, IrExpr *destination);
bool lower_dependent_operator(Lowering *l, CXCursor cursor, const char *name, Cursors operands,
                              Operand *result);
Operand lower_subscript(Lowering *l, CXCursor cursor);
Operand lower_conditional(Lowering *l, CXCursor cursor, IrExpr *destination);
Operand lower_elvis(Lowering *l, CXCursor cursor, Cursors parts);

// dependent.c
Operand dependent_constant(Lowering *l, CXCursor name);
Operand lower_unresolved_call(Lowering *l, CXCursor cursor, Cursors parts, Cursors arguments);

// call_sites.c
Operand lower_call(Lowering *l, CXCursor cursor, IrExpr *destination);
Operand call_with(Lowering *l, Function *callee, const Operand *operands, int count);
IrExpr *call_constructor(Lowering *l, CXCursor constructor, IrExpr *place, Cursors arguments);
bool is_launch(Lowering *l, CXCursor cursor);
// The `<<<...>>>` of a launch, or a call such as cudaLaunchKernel.
bool starts_launch(CXCursor cursor);

// objects.c
Special special_of(CXCursor method);
const char *special_name(Lowering *l, const Record *record, Special special);
bool is_trivial(Lowering *l, Type *type, Special special);
IrExpr *apply_special(Lowering *l, Special special, Type *type, IrExpr *object, IrExpr *source);
IrExpr *apply_to_members(Lowering *l, Special special, Record *record, IrVariable *source);
bool has_empty_brackets(Lowering *l, CXCursor construction);
IrExpr *lower_construction(Lowering *l, CXCursor cursor, IrExpr *place, Type *type);

// heap.c
Operand lower_new(Lowering *l, CXCursor cursor);
Operand lower_delete(Lowering *l, CXCursor cursor);

// initializers.c
IrExpr *initialize(Lowering *l, IrExpr *destination, Type *type, CXCursor initializer);
IrExpr *initialize_from(Lowering *l, IrExpr *destination, Type *type, Operand source);
IrExpr *initialize_by_default(Lowering *l, IrExpr *object, const Member *member);

IrExpr *lower_list(Lowering *l, CXCursor cursor, IrExpr *destination, Type *type);
bool is_large_table(Lowering *l, Type *type, CXCursor initializer);

// lifetimes.c
IrVariable *new_local(Lowering *l, const char *name, Type *type);
IrExpr *place_for(Lowering *l, IrExpr *destination, Type *type);
Operand finish_object(Lowering *l, IrExpr *effect, IrExpr *place, const IrExpr *destination);
IrExpr *end_full_expression(Lowering *l, guint first_temporary, IrExpr *expr);
void extend_temporaries(Lowering *l, guint first_temporary);
void destroy_at_scope_exit(Lowering *l, IrVariable *variable);
void emit_destructors(Lowering *l, guint first_cleanup, const IrVariable *spared);
void end_scope(Lowering *l, guint first_cleanup);

// variable_uses.c
IrVariable *global_for(Lowering *l, CXCursor declaration);
void lower_global_initializer(Lowering *l, IrVariable *variable);
IrVariable *declare_local(Lowering *l, CXCursor declaration, Type *type);
void lower_declaration(Lowering *l, CXCursor declaration);
void bind_names(Lowering *l, CXCursor declaration, IrVariable *whole);
Operand variable_place(Lowering *l, IrVariable *variable);
Operand lower_variable(Lowering *l, CXCursor declaration);

// lambdas.c
Operand lower_lambda(Lowering *l, CXCursor cursor, IrExpr *destination);
bool find_capture(Lowering *l, const void *key, Operand *found);
IrExpr *lower_this(Lowering *l);
CXCursor call_operator_of(Record *closure);
void take_generic_instances(Lowering *l, const Record *closure);

// functions.c
Function *function_for(Lowering *l, CXCursor declaration);
Function *new_function(Lowering *l, const char *name, Type *result, Type *const *parameters,
                       int count);
Function *library_function(Lowering *l, const char *name, Type *result, Type *object);
Function *unseen_constructor(Lowering *l, Type *type);
Cursors parameters_of(Lowering *l, CXCursor function);
bool has_this(CXCursor function);
bool is_vendored_file(const Lowering *l, const char *file);
CXCursor find_free_operator(Lowering *l, const char *name, int parameter_count, Type *operand);
Function *as_free_function(Lowering *l, Record *closure);
Function *dispatch(Lowering *l, CXCursor method);
const char *identity_of(Lowering *l, CXCursor declaration);

// bodies.c
void begin_body(Lowering *l, Body *body, Function *function);
void end_body(Lowering *l);
void emit_member_destructors(Lowering *l);
void lower_body(Lowering *l, Function *function);

// statements.c
void emit(Lowering *l, IrStmt *statement);
void emit_effect(Lowering *l, IrExpr *effect);
bool has_left(const Lowering *l);
Block open_block(Lowering *l, Span scope);
IrStmt *close_block(Lowering *l, Block outer);
void emit_block(Lowering *l, Block outer);
void lower_inside(Lowering *l, CXCursor cursor);
void lower_statement(Lowering *l, CXCursor cursor);
IrStmt *lower_scoped(Lowering *l, CXCursor cursor);
IrExpr *lower_full(Lowering *l, CXCursor cursor, Type *type);
Operand lower_statement_expression(Lowering *l, CXCursor cursor);

// loops.c
void lower_while(Lowering *l, CXCursor cursor);
void lower_do(Lowering *l, CXCursor cursor);
void lower_for(Lowering *l, CXCursor cursor);
void lower_range_for(Lowering *l, CXCursor cursor);

// jumps.c
void enter_breakable(Lowering *l, Breakable *breakable, bool is_loop);
IrStmt *emit_label(Lowering *l, int label);
void lower_switch(Lowering *l, CXCursor cursor);
CXCursor lower_label(Lowering *l, CXCursor cursor);
void lower_goto(Lowering *l, CXCursor cursor);
void lower_break(Lowering *l, bool is_continue);
void lower_return(Lowering *l, CXCursor cursor);

// handlers.c
void lower_try(Lowering *l, CXCursor cursor);

// assembly.c
IrExpr *lower_assembly(Lowering *l, CXCursor cursor);

// warnings.c
void collect_warning(Lowering *l, CXDiagnostic diagnostic);

// damage.c
void collect_errors(Lowering *l);
const IrGap *error_within(const GPtrArray *errors, Span span);
const IrGap *explain_damage(Lowering *l, Span span);
// `what` went unchecked for the reason `flaw`, as in "this launch".
void add_gap(Lowering *l, Span span, const char *what, const IrGap *flaw);
void note_damage(Lowering *l, Span span);
IrExpr *make_damaged(Lowering *l, Span span, Type *type);
IrExpr *make_unsupported(Lowering *l, const char *what, Type *type);
IrExpr *make_too_deep(Lowering *l, Type *type);
void note_macro(Lowering *l, CXCursor definition);
// What the token starts, such as "this launch"; NULL unless it is a kernel, a launch, an allocation
// or a copy.
const char *gpu_work_named(const Lowering *l, const char *token);
void note_lost_launch(Lowering *l, Span span);

// gaps.c
void follow_kernels(Lowering *l);
void follow_host_work(Lowering *l);

// site_accounts.c
// Whether the extent holds a site that makes its function worth lowering for its own sake.
bool holds_wanted_site(Lowering *l, Span extent);
void note_lowered_launch(Lowering *l, CXCursor start);
void account_for_sites(Lowering *l);

// trial_templates.c
// A template whose sites have no instance.
typedef struct {
    CXCursor cursor;
    bool may_make_up; // its arguments, since it is this run's to check and cannot be as it stands
} WantedTemplate;

void propose_trials(Lowering *l, const GArray *wanted);

// trial_constraints.c
typedef struct {
    ParameterSet asserted; // by the first template
    ParameterSet large;    // those that are divided, as sizes are
} TemplateUses;

// Adds the constraints of `templates`, of CXCursor: the space's own, and then those that it calls.
TemplateUses read_constraints(Lowering *l, const GArray *templates, InstanceSpace *space);

// trial_arguments.c. Each gives a list of InstanceSearch, which is empty if some argument cannot be
// had. `named` is the function, or the class of a constructor.
GPtrArray *choose_instances(Lowering *l, CXCursor named, const GArray *templates, bool makes_up);
// The instances that the settings give the template.
GPtrArray *instances_in_settings(Lowering *l, CXCursor function, bool names_class);

// lost_code.c
// The names that broken code uses, also by way of templates and macros.
GHashTable *names_in_broken_code(Lowering *l);
void find_lost_code(Lowering *l);
bool holds_dropped_code(Lowering *l, Span span);
