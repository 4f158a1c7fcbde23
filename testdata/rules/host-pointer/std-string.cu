// The characters of a std::string.
#include <string>
__global__ void first(const char *text, char *out) { *out = text[0]; }
void run(char *out) {
    std::string text = "needle";
    first<<<1, 1>>>(text.c_str(), out); // want host-pointer
}
