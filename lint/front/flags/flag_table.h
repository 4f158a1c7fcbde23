// The spellings of the flags of nvcc, clang and gcc.
#pragma once

#include <stdbool.h>

typedef enum {
    FLAG_IGNORED,
    FLAG_INCLUDE_FOLDER,
    FLAG_SYSTEM_FOLDER,
    FLAG_QUOTE_FOLDER,
    FLAG_PRE_INCLUDE,
    FLAG_DEFINE,
    FLAG_UNDEFINE,
    FLAG_STANDARD,
    FLAG_LANGUAGE,
    FLAG_ARCHITECTURE, // the last one stands
    FLAG_ADD_TARGET,
    FLAG_HOST_COMPILER,
    FLAG_GENERATE_CODE,
    FLAG_OPTIONS_FILE,
    FLAG_HOST_OPTIONS,
    FLAG_DEFAULT_STREAM,
    FLAG_TOOLKIT,
    FLAG_MACRO, // defines `macro`, or undefines it if its value is "false"
} FlagMeaning;

typedef enum {
    VALUE_NONE,
    VALUE_SEPARATE, // `-flag value` or `-flag=value`
    VALUE_JOINED,   // those, or `-flagvalue`
    VALUE_ANY_TAIL, // whatever follows in the same word
} FlagValue;

typedef struct {
    const char *names; // separated by spaces
    FlagValue value;
    FlagMeaning meaning;
    const char *macro;
} FlagForm;

// The form of `word`, or NULL. `*value` is set to the value that the word itself holds, or NULL.
const FlagForm *flag_table_find(const char *word, const char **value);
