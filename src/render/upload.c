#include "render/upload.h"

#include "batch/prepare.h"
#include "scene/picture.h"

/* Asking GL for its error would take one that is the game's. */
static bool allocate_buffer(const GladGLContext *gl, GLenum target, size_t size) {
    GLint64 allocated = 0;
    gl->BufferData(target, (GLsizeiptr)size, NULL, GL_DYNAMIC_DRAW);
    gl->GetBufferParameteri64v(target, GL_BUFFER_SIZE, &allocated);
    return (size_t)allocated == size || s2d_fail("out of memory", "GL has no room for a buffer of %zu bytes", size);
}

/* A buffer for the scene as it is now, with what `old` holds. 0 on failure. */
static GLuint grown_copy(const GladGLContext *gl, const s2d_scene_mirror *mirror, GLuint old, size_t quad_size) {
    const size_t node_quads = mirror->scene->nodes.capacity;
    GLuint buffer = 0;
    gl->GenBuffers(1, &buffer);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    if (!allocate_buffer(gl, GL_COPY_WRITE_BUFFER, (node_quads + mirror->scene->pool.capacity) * quad_size)) {
        gl->DeleteBuffers(1, &buffer);
        return 0;
    }
    if (old) {
        const GLsizeiptr node_bytes = (GLsizeiptr)(mirror->node_quads * quad_size);
        gl->BindBuffer(GL_COPY_READ_BUFFER, old);
        gl->CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, node_bytes);
        gl->CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, node_bytes, (GLintptr)(node_quads * quad_size),
                              (GLsizeiptr)(mirror->pool_quads * quad_size));
    }
    return buffer;
}

static bool grow(const GladGLContext *gl, s2d_scene_mirror *mirror) {
    const GLuint corners = grown_copy(gl, mirror, mirror->corners, sizeof(s2d_corners));
    const GLuint paints = corners ? grown_copy(gl, mirror, mirror->paints, sizeof(s2d_paint)) : 0;
    if (!paints) {
        gl->DeleteBuffers(1, &corners);
        return false;
    }
    gl->DeleteBuffers(2, (GLuint[]){mirror->corners, mirror->paints});
    mirror->corners = corners;
    mirror->paints = paints;
    mirror->node_quads = mirror->scene->nodes.capacity;
    mirror->pool_quads = mirror->scene->pool.capacity;
    return true;
}

/* One of the two vertex streams, of the nodes or of the pool. */
typedef struct stream {
    s2d_renderer *renderer;
    const s2d_nodes *nodes; /* NULL for the pool */
    const void *quads;      /* NULL for the nodes' paint, which is made as it is sent */
    size_t quad_size;
    uint32_t base; /* in the buffer */
} stream;

static void send(const stream *source, uint32_t first, uint32_t end) {
    s2d_renderer *renderer = source->renderer;
    while (first < end) {
        const uint32_t count = source->quads || end - first < S2D_STAGED_QUADS ? end - first : S2D_STAGED_QUADS;
        const void *bytes = renderer->staged.paints;
        if (source->quads) {
            bytes = (const char *)source->quads + first * source->quad_size;
        } else {
            s2d_paint_slots(source->nodes, first, count, renderer->staged.paints);
        }
        renderer->context.gl.BufferSubData(GL_ARRAY_BUFFER, (GLintptr)((source->base + first) * source->quad_size),
                                           (GLsizeiptr)(count * source->quad_size), bytes);
        renderer->stats.vertex_bytes += count * source->quad_size;
        first += count;
    }
}

static void send_changed(const stream *source, const s2d_slot_set *changed) {
    enum { BRIDGED = 8 }; /* sending this many unchanged quads costs less than one more call */
    uint32_t first = 0;
    uint32_t end = 0;
    S2D_FOR_EACH_CHUNK (chunk, changed) {
        uint64_t lanes = changed->words[chunk] & (source->nodes ? source->nodes->chunks[chunk].framed : UINT64_MAX);
        while (lanes) {
            const uint32_t lane = s2d_lowest_bit(lanes);
            const uint32_t length = s2d_run_length(lanes, lane);
            const uint32_t start = chunk * S2D_LANES + lane;
            if (first == end || start > end + BRIDGED) {
                send(source, first, end);
                first = start;
            }
            end = start + length;
            lanes &= ~s2d_lane_range(lane, length);
        }
    }
    send(source, first, end);
}

static const void *at_offset(size_t offset) {
    return (const void *)offset; /* NOLINT(performance-no-int-to-ptr): GL takes offsets as pointers */
}

static void point_at_corners(const GladGLContext *gl) {
    gl->VertexAttribPointer(S2D_POSITION, 2, GL_FLOAT, GL_FALSE, sizeof(s2d_vec2), NULL);
}

static void point_at_paints(const GladGLContext *gl, size_t start) {
    const GLsizei stride = sizeof(s2d_vertex_paint);
    gl->VertexAttribPointer(S2D_UV, 2, GL_UNSIGNED_SHORT, GL_TRUE, stride,
                            at_offset(start + offsetof(s2d_vertex_paint, uv)));
    gl->VertexAttribIPointer(S2D_TEXELS, 4, GL_UNSIGNED_SHORT, stride,
                             at_offset(start + offsetof(s2d_vertex_paint, texels)));
    gl->VertexAttribPointer(S2D_COLOR, 4, GL_UNSIGNED_BYTE, GL_TRUE, stride,
                            at_offset(start + offsetof(s2d_vertex_paint, color)));
}

static GLuint create_vertex_array(const GladGLContext *gl) {
    GLuint array = 0;
    gl->GenVertexArrays(1, &array);
    gl->BindVertexArray(array);
    for (GLuint attribute = 0; attribute < S2D_ATTRIBUTES; attribute++) {
        gl->EnableVertexAttribArray(attribute);
    }
    return array;
}

typedef struct patch_vertices {
    s2d_corners corners;
    s2d_paint paint;
} patch_vertices;

void s2d_create_vertex_arrays(s2d_renderer *renderer) {
    const GladGLContext *gl = &renderer->context.gl;
    renderer->vertex_array = create_vertex_array(gl);
    renderer->patch_array = create_vertex_array(gl);
    gl->GenBuffers(1, &renderer->patch_buffer);
    gl->BindBuffer(GL_ARRAY_BUFFER, renderer->patch_buffer);
    point_at_corners(gl);
    point_at_paints(gl, offsetof(patch_vertices, paint));
}

void s2d_upload_patch(s2d_renderer *renderer, const s2d_corners *corners, const s2d_paint *paint) {
    const GladGLContext *gl = &renderer->context.gl;
    const patch_vertices vertices = {*corners, *paint};
    gl->BindVertexArray(renderer->patch_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, renderer->patch_buffer);
    gl->BufferData(GL_ARRAY_BUFFER, sizeof vertices, &vertices, GL_STREAM_DRAW);
    renderer->stats.vertex_bytes += sizeof vertices;
}

bool s2d_upload_quads(s2d_renderer *renderer, s2d_scene_mirror *mirror) {
    const GladGLContext *gl = &renderer->context.gl;
    const s2d_nodes *nodes = &mirror->scene->nodes;
    const s2d_pool *pool = &mirror->scene->pool;
    s2d_slot_set *changes = mirror->watcher.changes;
    if ((mirror->node_quads != nodes->capacity || mirror->pool_quads != pool->capacity) && !grow(gl, mirror)) {
        return false;
    }
    gl->BindVertexArray(renderer->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, mirror->corners);
    send_changed(&(stream){renderer, nodes, nodes->quads, sizeof(s2d_corners), 0}, &changes[S2D_PLACED]);
    send_changed(&(stream){renderer, NULL, pool->corners, sizeof(s2d_corners), nodes->capacity}, &changes[S2D_EMITTED]);
    point_at_corners(gl);

    gl->BindBuffer(GL_ARRAY_BUFFER, mirror->paints);
    send_changed(&(stream){renderer, nodes, NULL, sizeof(s2d_paint), 0}, &changes[S2D_REPAINTED]);
    send_changed(&(stream){renderer, NULL, pool->paints, sizeof(s2d_paint), nodes->capacity}, &changes[S2D_EMITTED]);
    point_at_paints(gl, 0);

    for (int change = 0; change < S2D_CHANGE_KINDS; change++) {
        s2d_set_clear(&changes[change]);
    }
    return true;
}

static s2d_list_mirror *list_mirror_of(s2d_renderer *renderer, s2d_scene_mirror *mirror, const s2d_camera *camera) {
    for (size_t i = 0; i < mirror->lists.count; i++) {
        if (mirror->lists.items[i].camera == camera->serial) {
            return &mirror->lists.items[i];
        }
    }
    if (!S2D_PUSH(&renderer->allocator, &mirror->lists, (s2d_list_mirror){.camera = camera->serial})) {
        return NULL;
    }
    s2d_list_mirror *copy = &mirror->lists.items[mirror->lists.count - 1];
    renderer->context.gl.GenBuffers(1, &copy->buffer);
    return copy;
}

static void send_indices(s2d_renderer *renderer, const uint32_t *quads, uint32_t first, uint32_t end,
                         uint32_t pool_base) {
    const size_t quad_size = S2D_QUAD_INDEX_BYTES;
    uint32_t *restrict indices = renderer->staged.indices;
    while (first < end) {
        const uint32_t count = end - first < S2D_STAGED_QUADS ? end - first : S2D_STAGED_QUADS;
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t quad = quads[first + i];
            const uint32_t vertex = (quad + (quad & S2D_POOLED ? pool_base - S2D_POOLED : 0)) * 4;
            /* Eight at a time, which is one or two vector stores. The next quad writes over the last two. */
            static const uint32_t corners[8] = {0, 1, 2, 2, 1, 3};
            for (int k = 0; k < 8; k++) {
                indices[i * (size_t)6 + (size_t)k] = vertex + corners[k];
            }
        }
        renderer->context.gl.BufferSubData(GL_ELEMENT_ARRAY_BUFFER, (GLintptr)(first * quad_size),
                                           (GLsizeiptr)(count * quad_size), renderer->staged.indices);
        renderer->stats.index_bytes += count * quad_size;
        first += count;
    }
}

bool s2d_upload_draw_list(s2d_renderer *renderer, s2d_scene_mirror *mirror, const s2d_camera *camera) {
    const GladGLContext *gl = &renderer->context.gl;
    const s2d_draw_list *list = camera->list;
    const uint32_t count = (uint32_t)list->quads.count;
    s2d_list_mirror *copy = list_mirror_of(renderer, mirror, camera);
    if (!copy) {
        return false;
    }
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, copy->buffer);
    bool whole = copy->node_quads != mirror->node_quads || list->version > copy->version + 1;
    if (count > copy->capacity) {
        const uint32_t capacity = count + count / 2;
        copy->capacity = 0;
        if (!allocate_buffer(gl, GL_ELEMENT_ARRAY_BUFFER, (size_t)capacity * S2D_QUAD_INDEX_BYTES)) {
            return false;
        }
        copy->capacity = capacity;
        whole = true;
    }
    if (whole) {
        send_indices(renderer, list->quads.items, 0, count, mirror->node_quads);
    } else if (list->version != copy->version) {
        const uint32_t end = list->changed_to < count ? list->changed_to : count;
        send_indices(renderer, list->quads.items, list->changed_from, end, mirror->node_quads);
    }
    copy->version = list->version;
    copy->node_quads = mirror->node_quads;
    return true;
}
