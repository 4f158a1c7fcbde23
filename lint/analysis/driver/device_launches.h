// Kernels that kernels launch.
#pragma once

#include "lint/analysis/driver/launch_checks.h"

// Checks the launches that the kernel of `launch` makes, each as one of its threads would.
void check_device_launches(Analysis *analysis, Checker *checker, const HostWalk *host,
                           const Launch *launch);
