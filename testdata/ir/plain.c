/* C, where tests are ints and records are assigned without operators. */
typedef struct {
    float *data;
    int size;
} Vector;

int tentative;

void c(void) {}

static Vector same(Vector v) { return v; }

int main(void) {
    Vector a = {.size = 2}, b;
    b = same(a);
    a = (Vector){b.data, a.size > 1};
    while (a.size)
        a.size = !b.size;
    return (a.size ? a : b).size;
}
