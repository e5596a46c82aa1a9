/** @file
 * Drawing, on the caller's OpenGL 3.3 core or OpenGL ES 3.0 context. Each call sets the GL state that it needs and puts
 * back what it found, so it is safe between the game's own GL calls. Scenes and stores keep all their data: any number
 * of renderers may draw any number of scenes, and they may be destroyed in any order. */
#ifndef SCENE2D_RENDERER_H
#define SCENE2D_RENDERER_H

#include <scene2d/hooks.h>
#include <scene2d/image.h>
#include <scene2d/types.h>

#if defined(S2D_SDL_VERSION) && defined(SDL_MAJOR_VERSION)
#if S2D_SDL_VERSION != 0 && S2D_SDL_VERSION != SDL_MAJOR_VERSION
#error "scene2d was built for the other SDL. Build it with -DSCENE2D_PLATFORM=SDL2 or SDL3 to suit your game."
#endif
#endif

S2D_BEGIN_DECLS

/** The GL objects that draw scenes on one context. */
typedef struct s2d_renderer s2d_renderer;

/** Options for s2d_renderer_create(). */
typedef struct s2d_renderer_desc {
    void *(*get_proc_address)(
        const char *name);   /**< Every GL call goes through it. Default: SDL's, if the library has SDL. */
    s2d_allocator allocator; /**< For the renderer's own memory and its images. */
} s2d_renderer_desc;

/** Options for one draw. */
typedef struct s2d_draw_desc {
    int width, height;    /**< Of the target, in pixels. Default: the GL viewport's, at the viewport's place. */
    s2d_color background; /**< Cleared to this first. */
    bool keep_contents;   /**< Draw over what is there instead. */
    uint32_t overlay;     /**< The s2d_overlay flags to draw over the scene. See debug.h. */
    /** Asks GL nothing, which in WebGL would wait for the GPU. It then needs a size, draws into the framebuffer that
     * was bound when the renderer was made, and does not restore the state that it found: it leaves GL's defaults, but
     * for the textures on units 7 and up. It notices another context only if SDL made that one current. The window
     * helper draws so. */
    bool exclusive;
    /** The renderer's statistics and calls stay those of the draw before, as a tool that draws over a game wants. */
    bool uncounted;
} s2d_draw_desc;

/** What the last draw cost. */
typedef struct s2d_renderer_stats {
    uint64_t draw_calls;     /**< s2d_renderer_get_draw_call() says why each began. */
    uint64_t quads;          /**< Submitted, each repeat counted. */
    uint64_t bytes_uploaded; /**< The sum of the next three. */
    uint64_t vertex_bytes;   /**< Of the records that vertices are built from. */
    uint64_t index_bytes;    /**< Of draw lists. */
    uint64_t texture_bytes;  /**< Of pixels sent to GL. */
} s2d_renderer_stats;

/** A renderer on the context that is current. The calls below fail on any other, even one that shares its objects,
 * and from a callback in the middle of this renderer's draw. */
S2D_API s2d_renderer *s2d_renderer_create(const s2d_renderer_desc *desc);
/** Frees it. If its context is lost or not current, GL is left alone. NULL is ignored. */
S2D_API void s2d_renderer_destroy(s2d_renderer *renderer);
/** Draws the scene's enabled cameras into the framebuffer that is bound now, with premultiplied alpha, and leaves it
 * bound. It never calls glGetError(). End any query or transform feedback first. An image that is larger than the
 * context's textures is cut into tiles, but a render target or a texture that a material samples must fit. */
S2D_API bool s2d_renderer_draw(s2d_renderer *renderer, s2d_scene *scene, const s2d_draw_desc *desc);
/** What the last draw or capture cost. */
S2D_API s2d_renderer_stats s2d_renderer_get_stats(const s2d_renderer *renderer);

/** Why a draw call could not go on from the one before it. */
typedef enum s2d_draw_reason {
    S2D_DRAW_CAMERA,     /**< It is a camera's first. */
    S2D_DRAW_BACKGROUND, /**< It paints a camera's background. */
    S2D_DRAW_TEXTURE,    /**< Its texture is on another page. */
    S2D_DRAW_BLEND,      /**< It has another blend mode. */
    S2D_DRAW_MATERIAL,   /**< It has another material. */
    S2D_DRAW_SPACE,      /**< It enters or leaves a batch node, a parallax layer, or a node that moves as one. */
    S2D_DRAW_REPEAT,     /**< Its repeats would overlap those before it. */
    S2D_DRAW_CLIP,       /**< It enters or leaves a clipped subtree. */
    S2D_DRAW_MASK,       /**< It draws the shape of a clip. */
    S2D_DRAW_GROUP,      /**< It enters or leaves a group, or draws the group's picture. */
    S2D_DRAW_UNBATCHED,  /**< S2D_OPTIMIZE_BATCHING is off. */
    S2D_DRAW_FILTER,     /**< It is a step of a filter, or draws a filtered picture. */
    S2D_DRAW_LIGHT,      /**< It draws lights, shadows, normals or what glows, or lights a camera's picture. */
    S2D_DRAW_TRANSITION  /**< It combines the pictures of two scenes. */
} s2d_draw_reason;

/** One call of the last draw. Its camera and node last only as long as they do in their scene. */
typedef struct s2d_draw_call_info {
    s2d_draw_reason reason; /**< Why it began. */
    s2d_camera *camera;     /**< That it drew for. */
    s2d_node node;          /**< The first that it drew. The null node for a background. */
    uint64_t quads;         /**< Each repeat counted. */
} s2d_draw_call_info;

/** Writes the last draw's call of that number, from 0 to below s2d_renderer_stats::draw_calls. */
S2D_API bool s2d_renderer_get_draw_call(const s2d_renderer *renderer, size_t index, s2d_draw_call_info *info);
/** A reason in words, such as "its texture is on another page". */
S2D_API const char *s2d_draw_reason_describe(s2d_draw_reason reason);

/** Draws into a new image instead, of any size that GL allows. Free it with s2d_image_destroy(). The scene's target
 * is left as it was. */
S2D_API s2d_image *s2d_renderer_capture(s2d_renderer *renderer, s2d_scene *scene, const s2d_draw_desc *desc);
/** Saves what the bound framebuffer holds where the last draw went, as a PNG. Call it before swapping buffers. */
S2D_API bool s2d_renderer_save_screenshot(s2d_renderer *renderer, const char *path);

S2D_END_DECLS

#endif
