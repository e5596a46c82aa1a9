/* The inside of s2d_material. */
#ifndef S2D_ASSETS_MATERIAL_H
#define S2D_ASSETS_MATERIAL_H

#include "assets/source.h"
#include "base/list.h"
#include "base/memory.h"
#include "base/refcount.h"

#include <scene2d/material.h>

enum { S2D_MAX_MATERIALS = (1 << 14) - 1 };

typedef struct s2d_uniform_value {
    char *name;
    S2D_ARRAY(float) numbers;
    s2d_texture *texture; /* held */
    bool warned;          /* that the source has no such uniform */
} s2d_uniform_value;

struct s2d_material {
    s2d_assets *assets;
    s2d_dependent of_store;
    uint32_t number;                  /* its place in the store's materials, plus 1 */
    uint64_t created, source_changed; /* by the store's clock */
    s2d_refcount refs;
    char *source;
    char *path;                      /* or NULL */
    bool edited;                     /* the game has replaced the source */
    bool reads_time, reads_backdrop; /* or at least its source has those names */
    float padding;
    s2d_reloadable file;
    S2D_ARRAY(s2d_uniform_value) values;
};

/* By its number, which may be 0. NULL if it is gone. */
const s2d_material *s2d_find_material(const s2d_assets *assets, uint32_t number);
bool s2d_reads_backdrop(const s2d_assets *assets, uint32_t number);
/* Or NULL. */
s2d_uniform_value *s2d_material_value(const s2d_material *material, const char *name);
void s2d_material_drop(s2d_material *material);

#endif
