// What the runtime keeps for the host thread: its current device, and a framework's current stream.
#pragma once

#include "lint/analysis/eval/place.h"

Term *current_device(Walk *walk);
void select_device(Walk *walk, Term *device, Span span);
// Code that is out of sight may have selected any device.
void forget_device(Walk *walk);

// A stream or an event of the current device, unless `handle` names another.
Term *handle_new(Walk *walk, Handle handle, const char *name);

// From here on the code runs under a framework, which expects all work on its current stream.
void enter_framework(Walk *walk, const char *name);
// That stream, for a device. It does not block.
Term *framework_stream(Walk *walk, Term *device, Span span);
// Makes `stream` the current one. Returns what to pass to restore the former.
Term *select_framework_stream(Walk *walk, Term *stream);

// Gives the work the nearest stream that the functions being walked were given, else the
// framework's, else one that a struct of theirs holds.
void note_offered_stream(Walk *walk, Event *work);
bool is_stream_type(const IrType *type);

// From here on, every access of the host to the object is an event.
void watch(Walk *walk, const Object *object);
