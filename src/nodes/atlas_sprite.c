#include <scene2d/atlas.h>
#include <scene2d/sprite.h>

s2d_node s2d_sprite_from_atlas(s2d_node parent, const s2d_atlas *atlas, const char *name) {
    s2d_frame *frame = s2d_atlas_find_frame(atlas, name);
    return frame ? s2d_sprite_create(parent, frame) : (s2d_node){0};
}
