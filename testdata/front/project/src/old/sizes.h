// A guess would take this one, which is nearer.
#define FROM_HEADER 0
