// One buffer has a name on the host, one as the kernel's parameter, and one in each helper.
#include "lint/analysis/memory/contents.h"
#include "rules/rule.h"

// "image.data", for the member of `name` at `offset`.
static const char *member_path(RuleContext *context, const char *name, const IrType *type,
                               int64_t offset) {
    for (int i = type->field_count; i-- > 0;) {
        const IrField *field = &type->fields[i];
        if (field->offset <= offset && offset < field->offset + field->type->size)
            return member_path(context,
                               field->name ? text(context, "%s.%s", name, field->name) : name,
                               field->type, offset - field->offset);
    }
    return name;
}

// The parameter, or member of one, that points to the start of the access's object; NULL for none.
static const char *parameter_name(RuleContext *context, const Launch *launch,
                                  const Access *access) {
    const char *found = NULL;
    for (int i = 0; launch && launch->arguments && i < launch->kernel->parameter_count; i++) {
        const IrVariable *parameter = launch->kernel->parameters[i];
        if (!parameter->name || launch->kernel->is_library)
            continue;
        if (launch->arguments[i] == access->object->base &&
            (!found || g_strcmp0(parameter->name, access->name) == 0))
            found = parameter->name;
        const Contents *members =
            launch->memory ? launch_members(context->analysis, launch, i) : NULL;
        for (int j = 0; members && j < members->count && !found; j++)
            if (members->cells[j].value == access->object->base)
                found = member_path(context, parameter->name, parameter->type,
                                    members->cells[j].offset);
    }
    return found;
}

static const Launch *present_launch(const RuleContext *context) {
    return context->run ? context->run->launch : NULL;
}

const char *indexed_name(RuleContext *context, const Access *access) {
    const char *parameter = parameter_name(context, present_launch(context), access);
    return parameter ? parameter : access->object->name ? access->object->name : access->name;
}

// Whether `shown`, which is in backquotes, says nothing that `name` does not.
static bool adds_nothing(RuleContext *context, const char *shown, const char *name) {
    return g_str_equal(shown, name_of(context, name, NULL)) ||
           g_str_has_suffix(name_of(context, name, NULL), text(context, ".%s", shown + 1));
}

const char *buffer_text(RuleContext *context, const Launch *launch, const Access *access) {
    const Object *object = access->object;
    const char *shown = access_name(context, access),
               *name = parameter_name(context, launch, access);
    name = name ? name : object->variable ? object->name : NULL;
    if (!name)
        return shown;
    bool is_nameless = !access->name || access->name == object->name;
    return is_nameless || adds_nothing(context, shown, name)
               ? name_of(context, name, NULL)
               : text(context, "`%s` (through %s)", name, shown);
}

void note_alias(RuleContext *context, Finding *finding, const Access *access) {
    const char *shown = access_name(context, access), *name = indexed_name(context, access);
    const char *indexed = name_of(context, name, NULL);
    if (!strstr(finding->message, indexed) && !adds_nothing(context, shown, name))
        note(context, finding, (Span){0}, "%s points into %s", shown, indexed);
}

void note_argument(RuleContext *context, Finding *finding, const Launch *launch,
                   const Access *access) {
    const char *name = access->object->name, *parameter = parameter_name(context, launch, access);
    if (name && parameter && !g_str_equal(name, parameter))
        note(context, finding, (Span){0}, "the kernel's `%s` is the host's `%s`", parameter, name);
}
