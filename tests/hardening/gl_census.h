/* Counts the GL objects that a renderer holds, from the calls that it makes. */
#ifndef TESTS_HARDENING_GL_CENSUS_H
#define TESTS_HARDENING_GL_CENSUS_H

typedef struct gl_census {
    long textures, buffers, others;
} gl_census;

/* For s2d_renderer_desc::get_proc_address. */
void *gl_census_loader(const char *name);
gl_census gl_census_take(void);

#endif
