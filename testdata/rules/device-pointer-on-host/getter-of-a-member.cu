struct Field {
    explicit Field(int n);
    float first() const;
    float *values;
};
Field::Field(int n) { cudaMalloc(&values, n * sizeof(float)); }
float Field::first() const { return values[0]; } // want device-pointer-on-host
