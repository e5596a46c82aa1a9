/** @file
 * Emitters: nodes that give off particles as s2d_scene_update() runs. An emitter's colour, opacity and blend mode apply
 * to all its particles, the newest draws on top, and its bounds follow those that are alive. Births and paths depend on
 * the seed and the time alone, not on the frame rate. An update spreads its births along the way that the emitter came,
 * unless s2d_node_teleport() moved it.
 *
 * A very long update simulates only its last minute or million births, and at least three lifespans. An emitter out of
 * view sleeps, unless it moves in its parent, turns or scales, and leaves a trail. It wakes with the particles that it
 * would have had. If its lifespans vary, it reaches `max_particles`, and it slept through more than 4,096 births, they
 * only look alike. */
#ifndef SCENE2D_PARTICLES_H
#define SCENE2D_PARTICLES_H

#include <scene2d/node.h>

S2D_BEGIN_DECLS

/** The most particles that one emitter can have alive. */
#define S2D_MAX_PARTICLES 1000000

/** Each particle draws its own number, evenly from `value - variance` to `value + variance`. */
typedef struct s2d_varied {
    float value;    /**< The middle of the range. */
    float variance; /**< Half its width. 0 gives every particle `value`. */
} s2d_varied;

/** How particles move. */
typedef enum s2d_emitter_mode {
    S2D_EMITTER_GRAVITY, /**< They are thrown, and forces bend their paths. */
    S2D_EMITTER_RADIUS   /**< They circle the emitter, at a changing distance. */
} s2d_emitter_mode;

/** What particles stay with once they are born. They are born with the emitter's position, rotation and scale. While
 * that scale is 0, they are hidden. */
typedef enum s2d_particle_space {
    S2D_PARTICLES_IN_WORLD,  /**< A moving emitter leaves a trail. Parallax still shifts it as the emitter's layer. */
    S2D_PARTICLES_IN_PARENT, /**< They trail behind the emitter, but go along with its parent. */
    S2D_PARTICLES_LOCAL      /**< They move, turn and scale with the emitter. */
} s2d_particle_space;

/** An emitter's settings. Start and end values blend evenly over each particle's life. A size or colour that is left
 * zero at one end, with its variance, is nothing there: the particle shrinks away or fades out in its own colour, or
 * grows or fades in. Left zero at both ends, it has a default for the whole life.
 *
 * No number but `rate` may be beyond a million, either way. */
typedef struct s2d_emitter_desc {
    s2d_frame *frame;         /**< Each particle's picture, which the emitter holds. Default: a white square. */
    s2d_blend blend;          /**< The node's blend mode. */
    s2d_particle_space space; /**< Default: the world. */
    uint32_t seed;            /**< Default: one that differs between emitters, and is the same in each run. */

    int max_particles; /**< Alive at once. Default: what `rate` and `burst` need, or with neither 100. */
    /** In seconds. A particle that draws zero or less is not born. Default, if both numbers are 0: one second. */
    s2d_varied lifespan;
    /** Births a second, while there is room. Default: none if there is a `burst`, and otherwise `max_particles` over
     * the lifespan's value. If that value is 0, each particle is replaced as it dies. */
    float rate;
    int burst;              /**< Born together in the first update after each start. */
    float duration;         /**< Seconds from a start until it stops by itself. Default: it does not. */
    bool stopped;           /**< It waits for s2d_emitter_start() or s2d_emitter_burst(). */
    bool destroy_when_done; /**< The node is destroyed once it has run, has stopped, and has no particle left. */

    s2d_emitter_mode mode; /**< Which of the fields below move the particles. Default: gravity. */
    /** Clockwise from up: the way that a particle is thrown, or in radius mode the side that it starts on. */
    s2d_varied direction;

    s2d_vec2 position_variance;         /**< Gravity mode: half the size of the box that particles are born in. */
    s2d_varied speed;                   /**< Gravity mode: at birth, in units a second. */
    s2d_vec2 gravity;                   /**< Gravity mode: along the axes of `space`, however the emitter is turned. */
    s2d_varied radial_acceleration;     /**< Gravity mode: away from where the emitter was at the birth. */
    s2d_varied tangential_acceleration; /**< Gravity mode: clockwise about that point. */

    s2d_varied start_radius, end_radius; /**< Radius mode: the distance from the emitter. */
    s2d_varied orbit_speed;              /**< Radius mode: degrees a second, clockwise. */
    bool constant_radius;                /**< Radius mode: ignore `end_radius`. */

    bool constant_size;              /**< Ignore `end_size`. */
    bool face_direction;             /**< Turn each top to the way that it set off, on top of its rotation. */
    s2d_varied start_size, end_size; /**< Widths. Default, if all four numbers are 0: the frame's, or with none 8. */
    float aspect;                    /**< Height over width. Default: the frame's. */
    s2d_varied start_rotation, end_rotation; /**< Degrees, clockwise. */
    s2d_color start_color, end_color;        /**< Default, if these and their variances are all 0: opaque white. */
    s2d_color start_color_variance, end_color_variance; /**< For each channel apart. */
    bool constant_color;                                /**< Ignore `end_color` and its variance. */
    /** A colour that is zero at one end is transparent black, which darkens on the way. Files set this. */
    bool literal_colors;
} s2d_emitter_desc;

/** A live particle, in the coordinates of its emitter's s2d_particle_space. */
typedef struct s2d_particle {
    s2d_vec2 position; /**< Of its centre. */
    float size;        /**< Its width. */
    float rotation;    /**< Degrees, clockwise. */
    s2d_color color;   /**< Before the node's tint. */
    float age;         /**< Seconds since its birth. */
    float lifespan;    /**< The age at which it dies. */
} s2d_particle;

/** An emitter. It takes all its memory now, about 120 bytes for each of `max_particles`, so updates cannot fail.
 * s2d_node_clone() gives one with the same settings, which starts from the beginning. */
S2D_API s2d_node s2d_emitter_create(s2d_node parent, const s2d_emitter_desc *desc);
/** An emitter from a Particle Designer file: a cocos2d .plist, or a Starling or Sparrow .pex. It uses the texture that
 * is embedded, or else the image that is named, and sits at (0, 0) whatever the file says. Numbers that make no sense
 * are clamped with a warning, or refused. Each call reads the file, so clone an effect that is used often. Needs the
 * formats component. */
S2D_API s2d_node s2d_emitter_load(s2d_node parent, const char *path);

/** Changes its settings for the particles to come. Another mode or space removes those that are alive, another seed
 * takes effect at once, and `stopped` and `burst` wait for the next restart. */
S2D_API bool s2d_emitter_set_desc(s2d_node emitter, const s2d_emitter_desc *desc);
/** Its settings as they were given, with the node's blend mode. The frame is borrowed. */
S2D_API s2d_emitter_desc s2d_emitter_get_desc(s2d_node emitter);

/** Starts emitting, for a whole `duration`. It does nothing to one that is emitting. */
S2D_API bool s2d_emitter_start(s2d_node emitter);
/** Stops emitting. The particles live out their lives. */
S2D_API bool s2d_emitter_stop(s2d_node emitter);
/** Whether it has started, and has not stopped or reached the end of its `duration`. */
S2D_API bool s2d_emitter_is_emitting(s2d_node emitter);
/** Puts it back as it was created: no particles, the seed's first numbers, and emitting unless it is `stopped`. */
S2D_API bool s2d_emitter_restart(s2d_node emitter);
/** Gives birth to `count` particles now, where the emitter is now, or to as many as there is room for. */
S2D_API bool s2d_emitter_burst(s2d_node emitter, int count);
/** Runs this emitter alone for a while, so that snow is already falling when a level opens. */
S2D_API bool s2d_emitter_advance(s2d_node emitter, float seconds);

/** How many particles are alive. */
S2D_API size_t s2d_emitter_count_particles(s2d_node emitter);
/** Lists the live particles, oldest first. Writes at most `capacity` and returns how many there are. */
S2D_API size_t s2d_emitter_list_particles(s2d_node emitter, s2d_particle *particles, size_t capacity);

S2D_END_DECLS

#endif
