#include <algorithm>
#include <variant>
__global__ void fill(int *p) {}
int count = 1;
static struct Setup {
    Setup() { count = 64; }
} setup;
static int warmed = (fill<<<1, 1>>>(nullptr), 0);
struct Add {
    void operator()(int x) { count += x; }
};
void load();

void run(int *p, std::variant<int, float> &choice) {
    std::for_each(p, p + 2, Add());
    std::visit([=](auto) { fill<<<1, 2>>>(p); }, choice);
    try {
        load();
    } catch (int code) {
        count = 2;
    } catch (...) {
        fill<<<1, 3>>>(p);
    }
}
