/* The files measure angles from the x axis towards the y axis. That points up in a property list and down in a .pex. */
#include "formats/particles/particle_file.h"

#include "formats/number.h"
#include "formats/particles/fields.h"

#include <math.h>

#define LARGEST 1e6F
#define LARGEST_ANGLE 1e5F /* leaves room for the sums below */
#define ONE_FRAME (1.0F / 60)
#define SAME_AS_START (-1.0F)

static float number(s2d_particle_fields *fields, const char *name, const char *part) {
    return s2d_particle_number(fields, name, part, 0, -LARGEST, LARGEST);
}

static s2d_varied varied_within(s2d_particle_fields *fields, const char *name, const char *variance, float lowest,
                                float highest) {
    const float value = s2d_particle_number(fields, name, "", 0, lowest, highest);
    return (s2d_varied){value, fabsf(s2d_particle_number(fields, variance, "", 0, -highest, highest))};
}

static s2d_varied varied(s2d_particle_fields *fields, const char *name, const char *variance) {
    return varied_within(fields, name, variance, -LARGEST, LARGEST);
}

static s2d_varied angle(s2d_particle_fields *fields, const char *name, const char *variance) {
    return varied_within(fields, name, variance, -LARGEST_ANGLE, LARGEST_ANGLE);
}

static void read_births(s2d_particle_fields *fields, s2d_emitter_desc *desc) {
    /* It is stored as a real, and cocos2d drops any fraction. */
    const s2d_element *count = s2d_particle_field(fields, "maxParticles", "");
    double most = 0;
    if (fields->failed || !s2d_element_number(count, &most)) {
        fields->failed = true;
    } else if (most < 1 || most > S2D_MAX_PARTICLES) {
        s2d_element_fail(s2d_particle_entry(fields, "maxParticles", ""), "expected a number from 1 to %d, not %g",
                         S2D_MAX_PARTICLES, most);
        fields->failed = true;
    } else {
        desc->max_particles = (int)most;
    }
    desc->rate = s2d_particle_number(fields, "emissionRate", "", 0, 0, 1e9F);
    desc->lifespan = varied_within(fields, "particleLifespan", "particleLifespanVariance", 0, LARGEST);
    if (desc->lifespan.value == 0 && desc->lifespan.variance == 0) {
        s2d_particle_warn(fields, "particleLifespan and its variance are 0 or missing, so particles live for a frame");
        desc->lifespan.variance = ONE_FRAME;
    }
    const float duration = s2d_particle_number(fields, "duration", "", -1, -1, LARGEST);
    if (duration == 0) {
        s2d_particle_warn(fields, "duration is 0, so it emits for one frame: -1 is endless");
    }
    desc->duration = duration < 0 ? 0 : (duration == 0 ? ONE_FRAME : duration);
}

/* cocos2d-x applies yCoordFlipped to each step of a thrown particle, in x as well as y. That reverses its speed and
 * every force, but not its picture. */
static void reverse_motion(s2d_emitter_desc *desc) {
    desc->direction.value += 180;
    desc->gravity = (s2d_vec2){0 - desc->gravity.x, 0 - desc->gravity.y};
    desc->radial_acceleration.value = 0 - desc->radial_acceleration.value;
    desc->tangential_acceleration.value = 0 - desc->tangential_acceleration.value;
    if (desc->face_direction) {
        desc->start_rotation.value += 180;
        desc->end_rotation.value += 180;
    }
}

/* `up` is 1 if the file's y runs up, and -1 if it runs down. */
static void read_gravity_mode(s2d_particle_fields *fields, float up, s2d_emitter_desc *desc) {
    desc->position_variance.x = fabsf(number(fields, "sourcePositionVariance", "x"));
    desc->position_variance.y = fabsf(number(fields, "sourcePositionVariance", "y"));
    desc->speed = varied(fields, "speed", "speedVariance");
    desc->gravity.x = number(fields, "gravity", "x");
    desc->gravity.y = up * number(fields, "gravity", "y");
    desc->radial_acceleration = varied(fields, "radialAcceleration", "radialAccelVariance");
    desc->tangential_acceleration = varied(fields, "tangentialAcceleration", "tangentialAccelVariance");
    desc->tangential_acceleration.value *= -up;
    fields->failed |= !s2d_element_bool(s2d_particle_field(fields, "rotationIsDir", ""), &desc->face_direction);
    if (desc->face_direction) {
        /* There the picture's right side leads, and only the turn from start to end is kept. */
        desc->end_rotation.value -= desc->start_rotation.value + 90;
        desc->end_rotation.variance = hypotf(desc->end_rotation.variance, desc->start_rotation.variance);
        desc->start_rotation = (s2d_varied){-90, 0};
    }
}

static void read_radius_mode(s2d_particle_fields *fields, float up, s2d_emitter_desc *desc) {
    desc->direction.value += 180; /* they start opposite their angle */
    desc->start_radius = varied(fields, "maxRadius", "maxRadiusVariance");
    desc->end_radius = varied(fields, "minRadius", "minRadiusVariance");
    desc->constant_radius = desc->end_radius.value == SAME_AS_START;
    desc->orbit_speed = varied(fields, "rotatePerSecond", "rotatePerSecondVariance");
    desc->orbit_speed.value *= -up;
}

static void read_motion(s2d_particle_fields *fields, s2d_emitter_desc *desc) {
    const bool flipped = !fields->is_pex && s2d_particle_choice(fields, "yCoordFlipped", 1, -1, 1) < 0;
    desc->space = (s2d_particle_space)s2d_particle_choice(fields, "positionType", 0, 0, S2D_PARTICLES_LOCAL);
    desc->mode = (s2d_emitter_mode)s2d_particle_choice(fields, "emitterType", 0, 0, S2D_EMITTER_RADIUS);
    const float up = fields->is_pex || (flipped && desc->mode == S2D_EMITTER_RADIUS) ? -1.0F : 1.0F;
    desc->start_rotation = angle(fields, "rotationStart", "rotationStartVariance");
    desc->end_rotation = angle(fields, "rotationEnd", "rotationEndVariance");
    desc->direction = angle(fields, "angle", "angleVariance");
    desc->direction.value = 90 - up * desc->direction.value;
    if (desc->mode == S2D_EMITTER_GRAVITY) {
        read_gravity_mode(fields, up, desc);
        if (flipped) {
            reverse_motion(desc);
        }
    } else {
        read_radius_mode(fields, up, desc);
    }
    desc->direction.value = remainderf(desc->direction.value, 360);
}

static void read_sizes(s2d_particle_fields *fields, s2d_emitter_desc *desc) {
    desc->start_size = varied_within(fields, "startParticleSize", "startParticleSizeVariance", 0, LARGEST);
    desc->end_size = varied_within(fields, "finishParticleSize", "finishParticleSizeVariance", SAME_AS_START, LARGEST);
    desc->constant_size = desc->end_size.value < 0;
    desc->end_size = desc->constant_size ? (s2d_varied){0, 0} : desc->end_size;
    desc->aspect = fields->is_pex ? 0.0F : 1.0F; /* Starling keeps the texture's shape, and cocos2d draws squares */
    if (desc->start_size.value + desc->start_size.variance + desc->end_size.value + desc->end_size.variance == 0) {
        s2d_particle_warn(fields,
                          "startParticleSize and finishParticleSize are 0 or missing: using the texture's size");
    }
}

/* `lowest` is -1 for a variance, whose sign means nothing. */
static s2d_color color(s2d_particle_fields *fields, const char *name, float lowest) {
    static const char *const parts[] = {"red", "green", "blue", "alpha"};
    uint8_t channels[4];
    for (int i = 0; i < 4; i++) {
        channels[i] = (uint8_t)(fabsf(s2d_particle_number(fields, name, parts[i], 0, lowest, 1)) * 255 + 0.5F);
    }
    return (s2d_color){channels[0], channels[1], channels[2], channels[3]};
}

static void read_colors(s2d_particle_fields *fields, s2d_emitter_desc *desc) {
    desc->start_color = color(fields, "startColor", 0);
    desc->start_color_variance = color(fields, "startColorVariance", -1);
    desc->end_color = color(fields, "finishColor", 0);
    desc->end_color_variance = color(fields, "finishColorVariance", -1);
    desc->literal_colors = true;
}

/* OpenGL's numbers. */
enum {
    ZERO = 0,
    ONE = 1,
    SOURCE = 768,
    NOT_SOURCE,
    ALPHA,
    NOT_ALPHA,
    TARGET_ALPHA,
    NOT_TARGET_ALPHA,
    TARGET,
    NOT_TARGET,
    SATURATE
};

/* A window's alpha is 1, which makes three factors constant. */
static int blend_factor(s2d_particle_fields *fields, const char *name, int otherwise) {
    const int factor = s2d_particle_choice(fields, name, otherwise, ZERO, SATURATE);
    if (factor > ONE && factor < SOURCE) {
        s2d_element_fail(s2d_particle_entry(fields, name, ""), "%d is not an OpenGL blend factor", factor);
        fields->failed = true;
    }
    return factor == TARGET_ALPHA ? ONE : factor == NOT_TARGET_ALPHA || factor == SATURATE ? ZERO : factor;
}

/* What a pair of factors does to a particle's colour, beyond what its blend mode does. */
typedef enum color_change { KEPT, BLACKENED, INVERTED, SQUARED, DODGED } color_change;

static s2d_color changed_color(s2d_color color, color_change change) {
    uint8_t *const channels[] = {&color.r, &color.g, &color.b};
    for (int i = 0; i < 3; i++) {
        const int c = *channels[i];
        /* Dodging by c / (1 + c) multiplies by 1 + c. */
        const int results[] = {
            [KEPT] = c, [INVERTED] = 255 - c, [SQUARED] = c * c / 255, [DODGED] = 255 * c / (255 + c)};
        *channels[i] = (uint8_t)results[change];
    }
    return color;
}

static void read_blend(s2d_particle_fields *fields, s2d_emitter_desc *desc) {
    static const struct {
        int source, destination;
        s2d_blend blend;
        color_change change;
    } pairs[] = {
        {ALPHA, NOT_ALPHA, S2D_BLEND_NORMAL, KEPT},
        {ONE, NOT_ALPHA, S2D_BLEND_NORMAL, KEPT},
        {ZERO, NOT_ALPHA, S2D_BLEND_NORMAL, BLACKENED},
        {SOURCE, NOT_ALPHA, S2D_BLEND_NORMAL, SQUARED},
        {ALPHA, ONE, S2D_BLEND_ADDITIVE, KEPT},
        {ONE, ONE, S2D_BLEND_ADDITIVE, KEPT},
        {SOURCE, ONE, S2D_BLEND_ADDITIVE, SQUARED},
        {TARGET, NOT_ALPHA, S2D_BLEND_MULTIPLY, KEPT},
        {TARGET, ZERO, S2D_BLEND_MULTIPLY, KEPT},
        {ZERO, SOURCE, S2D_BLEND_MULTIPLY, KEPT},
        {ZERO, NOT_SOURCE, S2D_BLEND_MULTIPLY, INVERTED},
        {ONE, NOT_SOURCE, S2D_BLEND_SCREEN, KEPT},
        {NOT_TARGET, ONE, S2D_BLEND_SCREEN, KEPT},
        {ALPHA, NOT_SOURCE, S2D_BLEND_SCREEN, KEPT},
        {SOURCE, NOT_SOURCE, S2D_BLEND_SCREEN, SQUARED},
        {TARGET, ONE, S2D_BLEND_COLOR_DODGE, DODGED},
        {NOT_TARGET, NOT_SOURCE, S2D_BLEND_EXCLUSION, KEPT},
        {NOT_TARGET, NOT_ALPHA, S2D_BLEND_EXCLUSION, KEPT},
    };
    const int source = blend_factor(fields, "blendFuncSource", ONE);
    const int destination = blend_factor(fields, "blendFuncDestination", NOT_ALPHA);
    for (size_t i = 0; i < S2D_COUNT_OF(pairs); i++) {
        if (pairs[i].source == source && pairs[i].destination == destination) {
            desc->blend = pairs[i].blend;
            desc->start_color = changed_color(desc->start_color, pairs[i].change);
            desc->end_color = changed_color(desc->end_color, pairs[i].change);
            if (pairs[i].change == BLACKENED) {
                desc->start_color_variance = changed_color(desc->start_color_variance, BLACKENED);
                desc->end_color_variance = changed_color(desc->end_color_variance, BLACKENED);
            }
            if (source != ALPHA && destination != NOT_ALPHA) { /* neither factor heeds alpha */
                desc->start_color.a = desc->end_color.a = 255;
                desc->start_color_variance.a = desc->end_color_variance.a = 0;
            }
            return;
        }
    }
    desc->blend = destination == ONE ? S2D_BLEND_ADDITIVE : S2D_BLEND_NORMAL;
    s2d_particle_warn(fields, destination == ONE
                                  ? "blendFuncSource would draw nothing, or hollow particles: using additive blending"
                                  : "blendFuncSource and blendFuncDestination would draw nothing, hollow particles or "
                                    "squares: using normal blending");
}

static bool read_optional_text(const s2d_element *element, const char **text) {
    return (element && element->type == S2D_ELEMENT_NULL) || s2d_element_text(element, text);
}

static bool read_texture(s2d_particle_fields *fields, s2d_particle_file *file) {
    const s2d_element *tag = s2d_particle_entry(fields, "texture", "");
    const s2d_element *name =
        fields->is_pex ? s2d_element_field(tag, "name") : s2d_particle_field(fields, "textureFileName", "");
    const s2d_element *data =
        fields->is_pex ? s2d_element_field(tag, "data") : s2d_particle_field(fields, "textureImageData", "");
    const char *text = "";
    if (!read_optional_text(name, &file->texture_name) || !read_optional_text(data, &text)) {
        return false;
    }
    if (*s2d_skip_space(text)) {
        return s2d_read_particle_texture(&fields->hooks->allocator, data, &file->texture);
    }
    if (!file->texture_name[0]) {
        s2d_particle_warn(fields, "it neither names nor embeds a texture, so particles are plain squares");
    }
    return true;
}

bool s2d_read_particle_file(const s2d_hooks *hooks, const s2d_document *document, s2d_particle_file *file) {
    const s2d_element *root = &document->root;
    s2d_particle_fields fields = {.hooks = hooks, .root = root, .is_pex = root->type == S2D_ELEMENT_TAG};
    s2d_emitter_desc *desc = &file->desc;
    *file = (s2d_particle_file){.texture_name = ""};
    if (!s2d_particle_entry(&fields, "maxParticles", "")) {
        return s2d_fail(document->path, "not a Particle Designer file: it has no maxParticles");
    }
    read_births(&fields, desc);
    read_motion(&fields, desc);
    read_sizes(&fields, desc);
    read_colors(&fields, desc);
    read_blend(&fields, desc);
    if (desc->start_color.a + desc->start_color_variance.a + desc->end_color.a + desc->end_color_variance.a == 0) {
        s2d_particle_warn(&fields, "startColor and finishColor are transparent or missing: using opaque white");
        desc->start_color = desc->end_color = (s2d_color){255, 255, 255, 255};
    }
    return !fields.failed && read_texture(&fields, file);
}
