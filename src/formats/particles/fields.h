/* The fields of a Particle Designer file. What a .pex writes as <gravity x="1"/> or <speed value="1"/>, a property list
 * writes under the key gravityx or speed. Editors disagree on letter case, so it is ignored. */
#ifndef S2D_FORMATS_PARTICLES_FIELDS_H
#define S2D_FORMATS_PARTICLES_FIELDS_H

#include "formats/document/document.h"

typedef struct s2d_particle_fields {
    const s2d_hooks *hooks;
    const s2d_element *root;
    bool is_pex;
    bool failed; /* the first error stands, and every later read gives its default */
} s2d_particle_fields;

/* The tag of a .pex, or else the member. `part` is "" for a single value. */
const s2d_element *s2d_particle_entry(const s2d_particle_fields *fields, const char *name, const char *part);
/* The element that holds the value, or NULL. */
const s2d_element *s2d_particle_field(s2d_particle_fields *fields, const char *name, const char *part);
/* Clamps it, with a warning. */
float s2d_particle_number(s2d_particle_fields *fields, const char *name, const char *part, float otherwise,
                          float lowest, float highest);
/* Refuses it if it is out of range. */
int s2d_particle_choice(s2d_particle_fields *fields, const char *name, int otherwise, int lowest, int highest);
void s2d_particle_warn(const s2d_particle_fields *fields, const char *message);

#endif
