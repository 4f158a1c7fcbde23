// Every launch in a file's source, listed before any walk. A walk can only settle an entry, so one
// that no walk gets to cannot pass in silence.
#pragma once

#include "lint/analysis/memory/analysis.h"

typedef struct {
    const IrFunction *function; // whose body holds it
    Span span;
} LaunchSite;

typedef struct {
    GPtrArray *sites;    // of LaunchSite
    GHashTable *settled; // of SpanPair
} Ledger;

Ledger *ledger_new(Arena *arena);
void ledger_list(Ledger *ledger, Analysis *analysis, const IrFunction *function);

void ledger_settle(Ledger *ledger, const Launch *launch);
bool ledger_has_settled(const Ledger *ledger, const Launch *launch);
bool ledger_is_open(const Ledger *ledger, const LaunchSite *site);
// Whether one of the functions holds an open launch.
bool ledger_has_site_among(const Ledger *ledger, const GPtrArray *functions);
// Whether one of the host's functions among these holds an open launch, or names a kernel that no
// settled launch has.
bool ledger_is_open_among(const Ledger *ledger, Analysis *analysis, const GPtrArray *functions);
