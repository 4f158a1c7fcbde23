float *new_buffer(int n) { return new float[n]; }
