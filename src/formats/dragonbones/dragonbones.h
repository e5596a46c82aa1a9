/* DragonBones JSON, as the desc of one armature. Those nested in it become part of it. */
#ifndef S2D_FORMATS_DRAGONBONES_DRAGONBONES_H
#define S2D_FORMATS_DRAGONBONES_DRAGONBONES_H

#include "base/memory.h"
#include "formats/document/document.h"

#include <scene2d/armature.h>

/* Start with the arena's allocator. Names may point into the document. Attachments have an `image`, and no frame. */
typedef struct s2d_dragonbones {
    s2d_arena arena;
    S2D_ARRAY(s2d_bone_desc) bones;
    S2D_ARRAY(s2d_slot_desc) slots;
    S2D_ARRAY(s2d_attachment_desc) attachments;
    S2D_ARRAY(s2d_ik_desc) ik;
    S2D_ARRAY(s2d_skeleton_animation_desc) animations;
    S2D_ARRAY(const char *) armatures; /* all of the file's */
} s2d_dragonbones;

extern const s2d_document_format s2d_dragonbones_format;

static inline bool s2d_is_dragonbones(const s2d_element *root) {
    return root->type == S2D_ELEMENT_OBJECT && s2d_element_child(root, "armature");
}

/* `name` may be NULL. Free the result either way. */
bool s2d_read_dragonbones(const s2d_hooks *hooks, const s2d_element *root, const char *name, s2d_dragonbones *result);
void s2d_dragonbones_free(s2d_dragonbones *file);

#endif
