// nvcc finds this header in the host compiler's own folder, which clang does not search.
#ifndef __CUDALINT_OMP_H
#define __CUDALINT_OMP_H

typedef struct { void *state; } omp_lock_t;

#ifdef __cplusplus
extern "C" {
#endif
int omp_get_thread_num(void), omp_get_num_threads(void), omp_get_max_threads(void),
    omp_get_num_procs(void), omp_in_parallel(void), omp_get_dynamic(void), omp_get_nested(void);
void omp_set_num_threads(int), omp_set_dynamic(int), omp_set_nested(int);
void omp_init_lock(omp_lock_t *), omp_destroy_lock(omp_lock_t *), omp_set_lock(omp_lock_t *),
    omp_unset_lock(omp_lock_t *);
double omp_get_wtime(void), omp_get_wtick(void);
#ifdef __cplusplus
}
#endif

#endif
