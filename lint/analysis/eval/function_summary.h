// What a function and its callees do, read off their text without walking them.
#pragma once

#include "lint/analysis/memory/analysis.h"
#include "lint/ir/visit.h"

typedef struct {
    bool uses_cuda;           // launches a kernel or calls the runtime
    bool calls_unseen;        // calls a function of the project whose body is in no file at hand
    bool calls_itself;        // directly
    bool allocates;           // host memory
    bool stores_pointers;     // into memory other than its own variables
    bool widens_pointers;     // casts one to a type that must be aligned more strictly
    bool names_shared;        // its own body names a shared variable of fixed size
    unsigned own_thread_axes; // those of threadIdx that its own body reads
    unsigned shaping_axes;    // those of threadIdx that are read other than for a flat rank
    unsigned axes[4];         // for each IrBuiltin, a bit for each axis that is read
    GPtrArray *closure;       // NULL until functions_reached is asked
} Reach;

const Reach *function_reach(Analysis *analysis, const IrFunction *function);

// Its function_closure, which lives as long as the analysis.
const GPtrArray *functions_reached(Analysis *analysis, const IrFunction *function);

// Whether the place is within a local or shared variable, and not behind a pointer.
bool is_own_variable(const IrExpr *place);

// Those that a call of std::make_shared or std::make_unique may run. The caller frees the list.
GPtrArray *constructors_called_by(const IrFunction *maker);
