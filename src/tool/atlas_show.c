/* An atlas as a picture: one frame, one tag, or a sheet of them all. */
#include "atlas_type.h"

#include <math.h>
#include <string.h>

enum { GAP = 2 };

/* Rows that fill from the top-left, at (0, 0), downwards. */
typedef struct sheet_layout {
    float row_width;
    float x, top, bottom, right;
} sheet_layout;

static void start_row(sheet_layout *sheet) {
    sheet->top = sheet->x > 0 ? sheet->bottom + GAP : sheet->top;
    sheet->x = 0;
}

static bool place_node(sheet_layout *sheet, s2d_node node) {
    const s2d_vec2 size = s2d_node_get_size(node);
    if (sheet->x + size.x > sheet->row_width) {
        start_row(sheet);
    }
    const bool placed = s2d_node_set_anchor(node, 0, 0) && s2d_node_set_position(node, sheet->x, -sheet->top - size.y);
    sheet->right = fmaxf(sheet->right, sheet->x + ceilf(size.x));
    sheet->bottom = fmaxf(sheet->bottom, sheet->top + ceilf(size.y));
    sheet->x += ceilf(size.x) + GAP;
    return placed;
}

static bool place_frame(sheet_layout *sheet, s2d_node parent, s2d_frame *frame) {
    return place_node(sheet, s2d_sprite_create(parent, frame));
}

/* Plays a tag, or for NULL all frames, without end, in a box that holds the largest of them. */
static bool place_tag(sheet_layout *sheet, s2d_node parent, const s2d_atlas *atlas, const char *tag) {
    s2d_animation *animation = s2d_animation_from_tag(atlas, tag, &(s2d_animation_desc){.times = S2D_FOREVER});
    if (!animation) {
        return false;
    }
    s2d_vec2 size = {0, 0};
    for (size_t i = 0; i < s2d_animation_count_frames(animation); i++) {
        const s2d_vec2 frame_size = s2d_frame_get_size(s2d_animation_get_frame(animation, i));
        size = (s2d_vec2){fmaxf(size.x, frame_size.x), fmaxf(size.y, frame_size.y)};
    }
    const s2d_node box = s2d_node_create(parent);
    const s2d_node sprite = s2d_sprite_create(box, s2d_animation_get_frame(animation, 0));
    const bool playing = s2d_node_set_anchor(sprite, 0, 0) && s2d_sprite_play(sprite, animation);
    s2d_animation_release(animation);
    return playing && s2d_node_set_size(box, size.x, size.y) && place_node(sheet, box);
}

static bool place_animations(sheet_layout *sheet, s2d_node parent, const s2d_atlas *atlas) {
    const size_t frames = s2d_atlas_count_frames(atlas);
    const size_t tags = s2d_atlas_count_tags(atlas);
    bool placed = true;
    if (tags == 0 && frames > 1 && s2d_atlas_get_entry(atlas, 0).duration > 0) {
        placed = place_tag(sheet, parent, atlas, NULL);
    }
    for (size_t i = 0; placed && i < tags; i++) {
        placed = place_tag(sheet, parent, atlas, s2d_atlas_get_tag(atlas, i).name);
    }
    start_row(sheet);
    return placed;
}

static bool place_all(sheet_layout *sheet, const tool_job *job, const s2d_atlas *atlas) {
    const size_t count = s2d_atlas_count_frames(atlas);
    double area = 0;
    for (size_t i = 0; i < count; i++) {
        const s2d_vec2 size = s2d_frame_get_size(s2d_atlas_get_frame(atlas, i));
        area += (size.x + GAP) * (double)(size.y + GAP);
    }
    sheet->row_width = (float)sqrt(area * 16 / 9);
    bool placed = job->arguments->command != COMMAND_VIEW || place_animations(sheet, job->parent, atlas);
    for (size_t i = 0; placed && i < count; i++) {
        placed = place_frame(sheet, job->parent, s2d_atlas_get_frame(atlas, i));
    }
    return placed;
}

/* libGDX's "walk" is both a tag and another name for its first frame, and there the tag is meant. */
static bool means_tag(const s2d_atlas *atlas, const char *name) {
    for (size_t i = 0; i < s2d_atlas_count_frames(atlas); i++) {
        if (strcmp(s2d_atlas_get_entry(atlas, i).name, name) == 0) {
            return false;
        }
    }
    s2d_atlas_tag tag;
    return s2d_atlas_find_tag(atlas, name, &tag);
}

tool_status show_atlas(const tool_job *job, const s2d_atlas *atlas, tool_picture *picture) {
    const char *name = option_text(job->arguments, "--frame");
    sheet_layout sheet = {0};
    const bool placed = !name                    ? place_all(&sheet, job, atlas)
                        : means_tag(atlas, name) ? place_tag(&sheet, job->parent, atlas, name)
                                                 : place_frame(&sheet, job->parent, s2d_atlas_find_frame(atlas, name));
    picture->canvas = (s2d_rect){0, -sheet.bottom, sheet.right, sheet.bottom};
    return check_call(placed);
}
