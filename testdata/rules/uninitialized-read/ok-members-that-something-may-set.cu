#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>

__global__ void step() {}

#define LAUNCHES public: void run(); private: int threads;
class Cleared { LAUNCHES public: Cleared() { memset(this, 0, sizeof *this); } };
class ClearedFromFirst { int first; LAUNCHES public: ClearedFromFirst() { memset(&first, 1, 8); } };
class Loaded { LAUNCHES public: Loaded() {} };
class Scanned { LAUNCHES public: Scanned() { scanf("%d", &threads); } };
class Lent { LAUNCHES public: Lent() {} int &size() { return threads; } };
class Elsewhere { LAUNCHES public: Elsewhere() {} void configure(); };
class Befriended { LAUNCHES friend struct Builder; public: Befriended() {} };
class Generic { LAUNCHES public: Generic() {} template <class T> void fit(T n) { threads = n; } };
class Defaulted { int threads = 32; public: Defaulted() {} void run(); };
class Unparsed { LAUNCHES public: Unparsed() {} void set(int n); };
class NeverCalled { LAUNCHES public: NeverCalled() {} void set(int n) { threads = n; } };
class InLambda { LAUNCHES public: InLambda() { [this] { threads = 32; }(); } };
class Indexed { int first; LAUNCHES public: Indexed() {} int &at(int i) { return (&first)[i]; } };
struct Open { int threads; Open() {} void run(); };

void load(Loaded *loaded, FILE *file) { fread(loaded, sizeof *loaded, 1, file); }
void Unparsed::set(int n) { threads = Missing::round(n); }

#define DEFINE(Class) void Class::run() { step<<<1, threads + 1>>>(); }
DEFINE(Cleared) DEFINE(ClearedFromFirst) DEFINE(Loaded) DEFINE(Scanned) DEFINE(Lent)
DEFINE(Elsewhere) DEFINE(Befriended) DEFINE(Generic) DEFINE(Defaulted) DEFINE(Unparsed)
DEFINE(NeverCalled) DEFINE(InLambda) DEFINE(Indexed) DEFINE(Open)

struct Shape { int blocks, threads; };
struct Holder { Shape *shape; };
Shape *current;
void configure(), configure(Shape *), configure(Holder *);
static void launch(const Shape *shape) { step<<<1, shape->threads + 1>>>(); }

void value_initialised() { launch(new Shape()); }
void aggregate() { launch(new Shape{1}); }
void made() { launch(std::make_unique<Shape>().get()); }
void zeroed() { launch((Shape *)calloc(1, sizeof(Shape))); }
void copied(const Shape *other) { Shape *s = new Shape; *s = *other; launch(s); }
void filled() { Shape *s = (Shape *)malloc(sizeof *s); memset(s, 0, sizeof *s); launch(s); }
void copied_as_bytes(const void *from) { Shape *s = new Shape; memcpy(s, from, 8); launch(s); }
void downloaded(const void *from) { Shape *s = new Shape; cudaMemcpy(s, from, 8, cudaMemcpyDefault); launch(s); }
void handed_on() { Shape *s = new Shape; configure(s); launch(s); }
void held() { Holder h = {new Shape}; configure(&h); launch(h.shape); }
void published() { current = new Shape; configure(); launch(current); }
void published_too() { Shape *s = current = new Shape; configure(); launch(s); }
