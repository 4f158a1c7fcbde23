// The part of nvcc's mathematics that clang's headers lack. Declarations are static so that a
// program may define any of them itself, with or without `static`.

#define __CUDALINT_BOTH(...)                                                                       \
    static __host__ __VA_ARGS__;                                                                   \
    static __device__ __VA_ARGS__;
#define __CUDALINT_MIN_MAX(Result, A, B)                                                           \
    __CUDALINT_BOTH(Result min(A, B)) __CUDALINT_BOTH(Result max(A, B))
#define __CUDALINT_MIXED(Wide, Narrow)                                                             \
    __CUDALINT_MIN_MAX(Wide, Wide, Wide)                                                           \
    __CUDALINT_MIN_MAX(Wide, Wide, Narrow) __CUDALINT_MIN_MAX(Wide, Narrow, Wide)

static int min(int, int), max(int, int);
static unsigned umin(unsigned, unsigned), umax(unsigned, unsigned);
static long long llmin(long long, long long), llmax(long long, long long);
static unsigned long long ullmin(unsigned long long, unsigned long long);
static unsigned long long ullmax(unsigned long long, unsigned long long);
__CUDALINT_MIN_MAX(long, long, long)
__CUDALINT_MIN_MAX(long long, long long, long long)
__CUDALINT_MIN_MAX(float, float, float)
__CUDALINT_MIXED(unsigned, int)
__CUDALINT_MIXED(unsigned long, long)
__CUDALINT_MIXED(unsigned long long, long long)
__CUDALINT_MIXED(double, float)

// Beyond libm, on the host too, and overloaded for float.
#define __CUDALINT_EXTRA(name)                                                                     \
    static double name(double);                                                                    \
    static float name##f(float);                                                                   \
    __CUDALINT_BOTH(float name(float))
__CUDALINT_EXTRA(rsqrt)
__CUDALINT_EXTRA(rcbrt)
__CUDALINT_EXTRA(erfinv)
__CUDALINT_EXTRA(erfcinv)
__CUDALINT_EXTRA(erfcx)
__CUDALINT_EXTRA(normcdf)
__CUDALINT_EXTRA(normcdfinv)
#if !defined(__GLIBC__) || __GLIBC__ * 100 + __GLIBC_MINOR__ < 241
static double sinpi(double), cospi(double);
static float sinpif(float), cospif(float);
#endif
static void sincospi(double, double *, double *), sincospif(float, float *, float *);
__CUDALINT_BOTH(float sinpi(float))
__CUDALINT_BOTH(float cospi(float))
__CUDALINT_BOTH(float exp10(float))
__CUDALINT_BOTH(void sincos(float, float *, float *))
__CUDALINT_BOTH(void sincospi(float, float *, float *))
static __device__ float j0(float), j1(float), y0(float), y1(float), jn(int, float), yn(int, float);
static __device__ float saturate(float), __tanhf(float);
static __device__ double nan(const char *);
static __device__ float nanf(const char *);
static __device__ int __signbit(double);
