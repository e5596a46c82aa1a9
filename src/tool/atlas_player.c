/* A node that steps the sprite under it through a tag's frames. */
#include "atlas_type.h"

#include <math.h>
#include <stdlib.h>

typedef struct player_step {
    s2d_frame *frame; /* the sprite keeps the atlas alive, and so all of these */
    double end;       /* from the start of the cycle */
} player_step;

typedef struct tag_player {
    player_step *steps;
    size_t count;
    double elapsed;
} tag_player;

static void update(s2d_node node, void *data, float seconds) {
    const double rounding = 1e-6; /* so that --time 0.3 is past three frames of 0.1 */
    tag_player *player = data;
    player->elapsed += seconds;
    const double time = fmod(player->elapsed + rounding, player->steps[player->count - 1].end);
    const player_step *step = player->steps;
    while (step->end <= time) {
        step++;
    }
    s2d_sprite_set_frame(s2d_node_get_first_child(node), step->frame);
}

static void destroy(void *data) {
    free(((tag_player *)data)->steps);
}

static const s2d_kind player_kind = {
    .name = "tag player", .data_size = sizeof(tag_player), .update = update, .destroy = destroy};

s2d_node create_tag_player(s2d_node parent, const s2d_atlas *atlas, s2d_atlas_tag tag) {
    const float default_duration = 0.1F;
    const bool returns = tag.direction == S2D_TAG_PING_PONG || tag.direction == S2D_TAG_PING_PONG_REVERSE;
    const bool reversed = tag.direction == S2D_TAG_REVERSE || tag.direction == S2D_TAG_PING_PONG_REVERSE;
    tag_player player = {.count = returns && tag.frame_count > 1 ? 2 * tag.frame_count - 2 : tag.frame_count};
    player.steps = calloc(player.count, sizeof *player.steps);
    s2d_vec2 size = {0, 0};
    double end = 0;
    for (size_t i = 0; player.steps && i < player.count; i++) {
        const size_t outward = i < tag.frame_count ? i : player.count - i;
        const size_t place = reversed ? tag.frame_count - 1 - outward : outward;
        const s2d_atlas_entry entry = s2d_atlas_get_entry(atlas, tag.frames ? tag.frames[place] : place);
        const s2d_vec2 frame_size = s2d_frame_get_size(entry.frame);
        end += entry.duration > 0 ? entry.duration : default_duration;
        player.steps[i] = (player_step){entry.frame, end};
        size = (s2d_vec2){fmaxf(size.x, frame_size.x), fmaxf(size.y, frame_size.y)};
    }
    const s2d_node node = player.steps ? s2d_node_create_kind(parent, &player_kind, &player) : (s2d_node){0};
    if (!s2d_node_is_valid(node)) {
        free(player.steps);
        return node;
    }
    const bool made = s2d_node_set_anchor(s2d_sprite_create(node, player.steps[0].frame), 0, 0) &&
                      s2d_node_set_size(node, size.x, size.y);
    return made ? node : (s2d_node){0};
}
