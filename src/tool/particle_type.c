/* Particle Designer files. */
#include "file_type.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>

static const tool_option options[] = {
    {"--seed", "NUMBER", COMMAND_VIEW | COMMAND_RENDER, "another run of the same effect; 1 by default"},
    {0},
};

static bool recognize(const file_sample *sample) {
    return sample_has_xml_root(sample, "particleEmitterConfig") || sample_has_plist_key(sample, "maxParticles") ||
           sample_has_json_key(sample, "maxParticles");
}

static s2d_node load(const tool_job *job) {
    s2d_assets_set_filter(s2d_scene_assets(job->scene), S2D_FILTER_LINEAR); /* as the editors draw them */
    return s2d_emitter_load(job->parent, job->path);
}

/* By which an endless effect is in full flow, and a brief one is halfway through. */
static float telling_time(const s2d_emitter_desc *desc) {
    const float longest_life = desc->lifespan.value + desc->lifespan.variance;
    return desc->duration > 0 ? (desc->duration + desc->lifespan.value) / 2 : longest_life;
}

/* Around all that it draws at `samples` even times, of which `seconds` is the last. It is then back at its start. */
static s2d_rect measure(s2d_node emitter, float seconds, int samples) {
    s2d_vec2 low = {0, 0};
    s2d_vec2 high = {0, 0};
    for (int i = 0; i < samples; i++) {
        s2d_emitter_advance(emitter, seconds / (float)samples);
        const s2d_rect bounds = s2d_node_get_local_bounds(emitter);
        low = (s2d_vec2){fminf(low.x, bounds.x), fminf(low.y, bounds.y)};
        high = (s2d_vec2){fmaxf(high.x, bounds.x + bounds.w), fmaxf(high.y, bounds.y + bounds.h)};
    }
    s2d_emitter_restart(emitter);
    return (s2d_rect){low.x, low.y, high.x - low.x, high.y - low.y};
}

/* 1, unless the picture would be too large, or take too long to fill without a GPU. */
static float scale_to_fit(const s2d_emitter_desc *desc, s2d_rect bounds) {
    const float longest_side = 4096;
    const float most_pixels_filled = 1e9F;
    const float size =
        fmaxf(desc->start_size.value + desc->start_size.variance, desc->end_size.value + desc->end_size.variance);
    return fminf(fminf(1, longest_side / fmaxf(fmaxf(bounds.w, bounds.h), 1)),
                 sqrtf(most_pixels_filled / (float)desc->max_particles) / fmaxf(size, 1));
}

static tool_status show(const tool_job *job, tool_picture *picture) {
    enum { MARGIN = 4, SAMPLES = 8 };
    int seed = 1;
    const tool_status status = option_integer(job->arguments, "--seed", 1, INT_MAX, &seed);
    if (status != TOOL_OK) {
        return status;
    }
    const s2d_node emitter = load(job);
    s2d_emitter_desc desc = s2d_emitter_get_desc(emitter);
    desc.seed = (uint32_t)seed;
    desc.space = S2D_PARTICLES_LOCAL;
    if (!s2d_emitter_set_desc(emitter, &desc)) {
        return check_call(false);
    }
    const bool viewing = job->arguments->command == COMMAND_VIEW;
    float seconds = telling_time(&desc);
    option_time(job->arguments, &seconds);
    const s2d_rect bounds = viewing ? measure(emitter, 2 * telling_time(&desc), SAMPLES) : measure(emitter, seconds, 1);
    if (!viewing && !option_text(job->arguments, "--time")) {
        s2d_emitter_advance(emitter, seconds);
    }
    const float scale = scale_to_fit(&desc, bounds);
    if (scale < 1) {
        print_warning("%s: the effect is very large, so it is drawn at a scale of %.3g", job->path, scale);
    }
    picture->canvas = (s2d_rect){floorf(bounds.x * scale) - MARGIN, floorf(bounds.y * scale) - MARGIN,
                                 ceilf(bounds.w * scale) + 2 * MARGIN, ceilf(bounds.h * scale) + 2 * MARGIN};
    picture->background = s2d_rgb(16, 16, 20);
    return check_call(s2d_node_set_scale(emitter, scale, scale));
}

static void print_word(const char *name, const char *word) {
    printf("%s\t", name);
    print_cell(word);
    printf("\t\n");
}

static void print_single(const char *name, double value) {
    printf("%s", name);
    print_number(value);
    printf("\t\n");
}

static void print_varied(const char *name, s2d_varied number) {
    printf("%s", name);
    print_number(number.value);
    print_number(number.variance);
    putchar('\n');
}

static void print_color(const char *name, s2d_color color, s2d_color variance) {
    printf("%s\t#%02x%02x%02x%02x\t#%02x%02x%02x%02x\n", name, color.r, color.g, color.b, color.a, variance.r,
           variance.g, variance.b, variance.a);
}

static void list_motion(const s2d_emitter_desc *desc) {
    print_word("mode", desc->mode == S2D_EMITTER_RADIUS ? "radius" : "gravity");
    print_varied("direction", desc->direction);
    if (desc->mode == S2D_EMITTER_RADIUS) {
        print_varied("start_radius", desc->start_radius);
        print_varied("end_radius", desc->end_radius);
        print_single("constant_radius", desc->constant_radius);
        print_varied("orbit_speed", desc->orbit_speed);
        return;
    }
    print_single("position_variance.x", desc->position_variance.x);
    print_single("position_variance.y", desc->position_variance.y);
    print_varied("speed", desc->speed);
    print_single("gravity.x", desc->gravity.x);
    print_single("gravity.y", desc->gravity.y);
    print_varied("radial_acceleration", desc->radial_acceleration);
    print_varied("tangential_acceleration", desc->tangential_acceleration);
}

static tool_status list(const tool_job *job) {
    static const char *const blends[] = {"normal",
                                         "additive",
                                         "multiply",
                                         "screen",
                                         [S2D_BLEND_COLOR_DODGE] = "color-dodge",
                                         [S2D_BLEND_EXCLUSION] = "exclusion"};
    static const char *const spaces[] = {"world", "parent", "local"};
    const s2d_node emitter = load(job);
    if (!emitter.scene) {
        return check_call(false);
    }
    const s2d_emitter_desc desc = s2d_emitter_get_desc(emitter);
    const char *image = desc.frame ? s2d_texture_get_path(s2d_frame_get_texture(desc.frame)) : "none";
    const s2d_vec2 size = desc.frame ? s2d_frame_get_size(desc.frame) : (s2d_vec2){0, 0};
    puts("setting\tvalue\tvariance");
    print_word("texture", image[0] ? image : "embedded");
    print_single("texture_width", size.x);
    print_single("texture_height", size.y);
    print_word("blend", blends[desc.blend]);
    print_word("space", spaces[desc.space]);
    print_single("max_particles", desc.max_particles);
    print_varied("lifespan", desc.lifespan);
    print_single("rate", desc.rate);
    print_single("duration", desc.duration);
    list_motion(&desc);
    print_varied("start_size", desc.start_size);
    print_varied("end_size", desc.end_size);
    print_single("constant_size", desc.constant_size);
    print_single("aspect", desc.aspect);
    print_varied("start_rotation", desc.start_rotation);
    print_varied("end_rotation", desc.end_rotation);
    print_single("face_direction", desc.face_direction);
    print_color("start_color", desc.start_color, desc.start_color_variance);
    print_color("end_color", desc.end_color, desc.end_color_variance);
    return TOOL_OK;
}

const file_type particle_type = {
    .name = "a particle effect",
    .extensions = ".pex .plist",
    .options = options,
    .recognize = recognize,
    .show = show,
    .list = list,
};
