// A C file hands a stack array to a launch wrapper.
void fill_on_device(float *v, int n);
int main(void) {
    float values[64];
    fill_on_device(values, 64); // want host-pointer
    return 0;
}
