/* Effect records. Only a node that has sprite effects gets one, and its paint then points there, so that plain sprites
 * stay as small as they are. */
#ifndef S2D_BATCH_EFFECTS_H
#define S2D_BATCH_EFFECTS_H

#include "batch/records.h"

/* For nodes whose paints have just been packed. After a failure, pack those again. */
bool s2d_pack_effects(s2d_scene *scene, const s2d_slot_set *repainted);
/* That of a node as it was last packed, or NULL. */
const s2d_quad_record *s2d_packed_effect_of(const s2d_scene *scene, uint32_t slot);
/* For the picture of a group. */
s2d_effect_record s2d_pack_group_effect(const s2d_scene *scene, uint32_t slot);
/* Whether any material in the camera's last picture reads the time. */
bool s2d_shows_time(const s2d_camera *camera);

#endif
