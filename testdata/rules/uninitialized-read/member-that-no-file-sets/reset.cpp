#include "layer.h"

void Layer::reset() {
    first = 0;
}
