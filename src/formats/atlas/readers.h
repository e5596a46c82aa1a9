/* One reader to a format, and what they share. Errors name the file that is being read. */
#ifndef S2D_FORMATS_ATLAS_READERS_H
#define S2D_FORMATS_ATLAS_READERS_H

#include "formats/atlas/atlas_data.h"
#include "formats/document/document.h"

bool s2d_read_cocos_atlas(s2d_atlas_data *data, const s2d_element *root);
bool s2d_read_json_atlas(s2d_atlas_data *data, const s2d_element *root);
bool s2d_read_starling_atlas(s2d_atlas_data *data, const s2d_element *root);
bool s2d_read_aseprite_atlas(s2d_atlas_data *data, const uint8_t *bytes, size_t size);
/* Writes into `text`. */
bool s2d_read_gdx_atlas(s2d_atlas_data *data, char *text);
/* The tags and slices of the frames from `first_region` on. */
bool s2d_read_aseprite_meta(s2d_atlas_data *data, const s2d_element *meta, size_t first_region);

/* Fails if that many more would pass the limit. */
bool s2d_atlas_has_room(const s2d_atlas_data *data, size_t regions);
/* These copy the name or the image's name. A region goes on the last page. */
bool s2d_atlas_add_page(s2d_atlas_data *data, s2d_page_data page);
bool s2d_atlas_add_region(s2d_atlas_data *data, s2d_region_data region);
bool s2d_atlas_add_tag(s2d_atlas_data *data, s2d_tag_data tag);

/* Cuts the key's region from its first frame. `center` and `pivot`, which may be NULL, are relative to its bounds. */
bool s2d_atlas_add_slice_key(s2d_atlas_data *data, s2d_slice_data key, s2d_rect center, const s2d_vec2 *pivot);
/* A sprite's only slice speaks for all of it, so its frames get that slice's pivot and centre. */
void s2d_atlas_spread_only_slice(const s2d_atlas_data *data, size_t first_key);

void *s2d_atlas_allocate(s2d_atlas_data *data, size_t count, size_t size);
const char *s2d_atlas_copy_text(s2d_atlas_data *data, const char *text);
/* Copies an array of strings, which may be absent. */
bool s2d_atlas_copy_names(s2d_atlas_data *data, const s2d_element *array, const char *const **names, size_t *count);
/* Whether an element that may be absent is of that type. If not, fails. */
bool s2d_atlas_expect(const s2d_element *element, s2d_element_type type);
/* The frame's triangles, if it has any. The region's desc is read already. */
bool s2d_atlas_read_polygon(s2d_atlas_data *data, const s2d_element *frame, s2d_region_data *region);
/* A field that gives pixels to a unit, if it is there. */
bool s2d_atlas_read_scale(const s2d_element *element, const char *name, float *scale);

/* Sets the offset from where the trimmed picture starts in the untrimmed one. The two sizes are set already. */
void s2d_frame_desc_set_trim(s2d_frame_desc *desc, float left, float top);
s2d_vec2 s2d_frame_desc_get_trim(const s2d_frame_desc *desc);
/* From pixels right of and below the untrimmed picture's top-left corner. */
void s2d_frame_desc_set_pivot(s2d_frame_desc *desc, float x, float y);
/* From the part that stretches. */
void s2d_frame_desc_set_center(s2d_frame_desc *desc, s2d_rect center);
/* An object with x, y, w and h, if it is there. */
bool s2d_read_json_rect(const s2d_element *object, s2d_rect *rect);

#endif
