/* Particle Designer's files: cocos2d's property lists, the same keys as JSON, and .pex. */
#ifndef S2D_FORMATS_PARTICLES_PARTICLE_FILE_H
#define S2D_FORMATS_PARTICLES_PARTICLE_FILE_H

#include "formats/document/document.h"

#include <scene2d/image.h>
#include <scene2d/particles.h>

typedef struct s2d_particle_file {
    s2d_emitter_desc desc;    /* in this library's conventions, with no frame */
    s2d_image texture;        /* if one is embedded. The caller frees its pixels */
    const char *texture_name; /* or "". It lies in the document */
} s2d_particle_file;

/* `document` is from s2d_document_read_with_plist(). */
bool s2d_read_particle_file(const s2d_hooks *hooks, const s2d_document *document, s2d_particle_file *file);

/* For particle_file.c. `data` is an image in base64, compressed or not. */
bool s2d_read_particle_texture(const s2d_allocator *allocator, const s2d_element *data, s2d_image *image);

#endif
