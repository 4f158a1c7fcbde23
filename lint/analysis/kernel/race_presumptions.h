// The favourable assumptions about what is not known, which a race must survive.
#pragma once

#include "lint/analysis/kernel/race_pair.h"

enum { MOST_PAIR_PRESUMPTIONS = 3 };

// Lists what the two threads of a witness must also satisfy, and returns how many there are.
//   a[row * stride + col] races only if the caller's `stride` is too small.
int pair_presumptions(const Pairing *pairing, const Access *write, const Access *other,
                      Need *needs);
// False if the race depends on the data, or may be meant.
//   bins[key[i]]++; races only if a key repeats.
bool pair_is_certain(const Pairing *pairing, const Access *write, const Access *other,
                     bool reads_total);
