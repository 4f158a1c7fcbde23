#include "solver.h"
Solver::Solver(int count) : n(count) {
    field.on_device(n);
    snapshot.on_host(n);
}
