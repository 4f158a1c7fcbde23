// One allocation is carved up through a table of the members' addresses.
__global__ void fill(float *x) { x[threadIdx.x] = 1; }

struct Tensors {
    float *parts[20];
};

static void carve(Tensors *tensors, float *memory, int count) {
    float **places[20];
    for (int i = 0; i < 20; i++)
        places[i] = &tensors->parts[19 - i];
    for (int i = 0; i < count; i++)
        *places[i] = memory + 64 * i;
}

void run(float *memory, int count) {
    Tensors unset, zeroed = {};
    carve(&unset, memory, count);
    carve(&zeroed, memory, count);
    fill<<<1, 64>>>(unset.parts[3]);
    fill<<<1, 64>>>(zeroed.parts[3]);
}
