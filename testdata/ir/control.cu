// Loops and jumps, with the destructors that they pass.
#include <initializer_list>
#include <vector>

struct Guard {
    Guard();
    ~Guard();
    int value() const;
};
void use(int);
[[noreturn]] void fail();

void loops(int n) {
    int i;
    for (i = 0;;)
        break;
    for (;; i = 0)
        continue;
    for (; i < n;)
        use(i);
    while (int left = n--)
        use(left);
    do {
        if (n)
            break;
        use(1);
    } while (0);
    do
        use(2);
    while (--n);
    if (int half = n / 2; half > 1)
        use(half);
    else
        fail();
}

int jumps(int n) {
    Guard outer;
again:
    for (;;) {
        Guard inner;
        switch (n) {
        case 0:
        case 1 ... 3:
            continue;
        case 4: {
            Guard local;
            break;
        }
        default:
            goto done;
        case 5:
            goto again;
        }
        if (Guard().value())
            return n;
        break;
    }
done:
    try {
        use(n);
    } catch (...) {
        throw;
    }
    return 0;
}

struct Steps {
    struct Iterator {
        int at;
        int operator*() const { return at; }
        void operator++() { at += 2; }
        bool operator!=(const Iterator &end) const { return at < end.at; }
    };
    int count;
    Iterator begin() const { return {0}; }
    Iterator end() const { return {count}; }
};

void ranges(std::vector<float> &values) {
    int small[2] = {};
    for (int &x : small)
        x = 1;
    for (double x : values)
        use(x);
    for (int x : {4, 8})
        use(x);
    for (int x : Steps{10})
        use(x);
}
