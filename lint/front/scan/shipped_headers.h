// The headers of lint/front/headers, which the program carries and shows to libclang under a
// folder that is on no disk. Below it:
//
//   cuda/     the prelude, and what removed APIs add to any toolkit; searched first
//   builtin/  stands in for the toolkit when there is none
//   sdk/      stands in for the SDK's cutil and the like; searched after the project's own tree
//   torch/    stands in for PyTorch; reached only through torch_headers.h
#pragma once

#define MADE_UP_ROOT "/cudalint-internal"
#define SHIPPED_ROOT MADE_UP_ROOT "/include"

typedef struct {
    const char *path, *text;
} ShippedFile;

// Ends with a NULL path.
extern const ShippedFile shipped_files[];
