// The option that pinned the member also chooses how it is released.
struct Bodies {
    float *spare = nullptr;
    bool is_pinned;
    explicit Bodies(bool pins);
    void set_pinned(bool pins), finish();
};

Bodies::Bodies(bool pins) : is_pinned(pins) {
    if (is_pinned)
        cudaMallocHost(&spare, 256);
}

void Bodies::set_pinned(bool pins) { is_pinned = pins; }

void Bodies::finish() {
    if (is_pinned)
        cudaFreeHost(spare);
    else
        delete[] spare;
}
