#pragma once

class Layer {
public:
    Layer(int width);
    void forward();
    void clear();
    void reset();

private:
    float *cells, *spare;
    int width, stride, first;
};
