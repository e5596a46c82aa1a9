#include "nodes/particles/particle_set.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

/* Past this many lanes, the dead are cleared out before another block is opened. */
static uint32_t lanes_allowed(uint32_t alive) {
    return alive + alive / 4 + S2D_LANES;
}

bool s2d_particles_reserve(const s2d_allocator *allocator, s2d_particle_set *set, uint32_t capacity) {
    if (capacity <= set->capacity) {
        return true;
    }
    double *deaths = s2d_reallocate(allocator, set->deaths, capacity, sizeof *deaths);
    set->deaths = deaths ? deaths : set->deaths;
    const size_t block_count = lanes_allowed(capacity) / S2D_LANES + 1;
    s2d_particle_block *blocks = deaths ? s2d_reallocate(allocator, set->blocks, block_count, sizeof *blocks) : NULL;
    if (!blocks) {
        return false;
    }
    set->blocks = blocks;
    set->capacity = capacity;
    return true;
}

void s2d_particles_free(const s2d_allocator *allocator, s2d_particle_set *set) {
    s2d_free(allocator, set->blocks);
    s2d_free(allocator, set->deaths);
    *set = (s2d_particle_set){0};
}

void s2d_particles_clear(s2d_particle_set *set) {
    *set = (s2d_particle_set){
        .blocks = set->blocks, .deaths = set->deaths, .capacity = set->capacity, .last_tick = -INFINITY};
}

static void rise(double *heap, uint32_t hole, double death) {
    for (; hole > 0 && heap[(hole - 1) / 2] > death; hole = (hole - 1) / 2) {
        heap[hole] = heap[(hole - 1) / 2];
    }
    heap[hole] = death;
}

/* The hole sinks all the way, which takes no branch that could be missed. The last death is late, and seldom rises. */
static void pop_death(s2d_particle_set *set) {
    double *heap = set->deaths;
    const uint32_t count = --set->death_count;
    uint32_t hole = 0;
    for (uint32_t child = 1; child < count; child = 2 * hole + 1) {
        child += heap[child + 1] < heap[child];
        heap[hole] = heap[child];
        hole = child;
    }
    rise(heap, hole, heap[count]);
}

static double death_in(const s2d_particle_block *block, uint32_t lane) {
    return block->births[lane] + block->columns[S2D_LIFESPAN][lane];
}

/* Counts the living afresh, and gathers the deaths of the next stretch of time. */
static void look_ahead(s2d_particle_set *set) {
    const s2d_particle_block *end = set->blocks + s2d_particle_block_count(set);
    const double clock = set->clock;
    double stretch = 1.0 / 30;
    for (const s2d_particle_block *block = set->blocks; block < end; block++) {
        stretch = fmax(stretch, (block->last_death - clock) / 8);
    }
    const double horizon = set->horizon = clock + stretch;
    set->alive = set->death_count = 0;
    for (const s2d_particle_block *block = set->blocks; block < end; block++) {
        double soon[S2D_LANES];
        uint32_t count = 0;
        uint32_t alive = 0;
        for (uint32_t lane = 0; lane < S2D_LANES; lane++) {
            const double death = soon[count] = death_in(block, lane);
            alive += death > clock;
            count += (death > clock) & (death <= horizon);
        }
        set->alive += alive;
        for (uint32_t i = 0; i < count; i++) {
            rise(set->deaths, set->death_count++, soon[i]);
        }
    }
}

void s2d_particles_pass_time(s2d_particle_set *set, double until) {
    set->clock = until;
    if (until >= set->horizon) {
        look_ahead(set);
    }
    for (; set->death_count > 0 && set->deaths[0] <= until; set->alive--) {
        pop_death(set);
    }
    set->used = set->alive > 0 ? set->used : 0;
}

/* Kernels compute whole blocks, so the lanes that nobody has hold particles that died before time began. */
static void vacate_from(s2d_particle_block *block, uint32_t lane) {
    for (; lane < S2D_LANES; lane++) {
        block->births[lane] = -2;
        block->columns[S2D_LIFESPAN][lane] = 1;
    }
}

/* They fit into the last block, or into the one that follows it. */
static void keep_lanes(s2d_particle_set *set, const s2d_particle_block *from, const uint8_t *lanes, uint32_t count) {
    s2d_particle_block *to = &set->blocks[set->used / S2D_LANES];
    const uint32_t first = set->used % S2D_LANES;
    double last_death = first > 0 ? to->last_death : 0;
    for (uint32_t i = 0; i < count; i++) {
        const double death = death_in(from, lanes[i]);
        last_death = death > last_death ? death : last_death;
        to->births[first + i] = from->births[lanes[i]];
        to->colors[0][first + i] = from->colors[0][lanes[i]];
        to->colors[1][first + i] = from->colors[1][lanes[i]];
    }
    for (int column = 0; column < S2D_PARTICLE_COLUMNS; column++) {
        for (uint32_t i = 0; i < count; i++) {
            to->columns[column][first + i] = from->columns[column][lanes[i]];
        }
    }
    to->last_death = last_death;
    to->measure.holds = false;
    set->used += count;
}

static void clear_out_the_dead(s2d_particle_set *set) {
    const s2d_particle_block *end = set->blocks + s2d_particle_block_count(set);
    set->used = 0;
    for (const s2d_particle_block *block = set->blocks; block < end; block++) {
        uint8_t lanes[S2D_LANES] = {0};
        uint32_t count = 0;
        for (uint32_t lane = 0; lane < S2D_LANES; lane++) {
            lanes[count] = (uint8_t)lane;
            count += death_in(block, lane) > set->clock;
        }
        for (uint32_t kept = 0; kept < count;) {
            const uint32_t room = S2D_LANES - set->used % S2D_LANES;
            const uint32_t part = count - kept < room ? count - kept : room;
            keep_lanes(set, block, lanes + kept, part);
            kept += part;
        }
    }
    vacate_from(&set->blocks[set->used / S2D_LANES], set->used % S2D_LANES);
}

void s2d_particles_add(s2d_particle_set *set, const s2d_newborn *particle) {
    const double death = set->clock + particle->columns[S2D_LIFESPAN];
    if (set->used % S2D_LANES == 0 && set->used > lanes_allowed(set->alive)) {
        clear_out_the_dead(set);
    }
    s2d_particle_block *block = &set->blocks[set->used / S2D_LANES];
    const uint32_t lane = set->used++ % S2D_LANES;
    if (lane == 0) {
        memset(block, 0, sizeof *block);
        vacate_from(block, 0);
    }
    block->last_death = death > block->last_death ? death : block->last_death;
    block->measure.holds = false;
    block->births[lane] = set->clock;
    block->colors[0][lane] = particle->colors[0];
    block->colors[1][lane] = particle->colors[1];
    for (int column = 0; column < S2D_PARTICLE_COLUMNS; column++) {
        block->columns[column][lane] = particle->columns[column];
    }
    set->alive++;
    if (death <= set->horizon) {
        rise(set->deaths, set->death_count++, death);
    }
}

void s2d_particles_begin_counting(s2d_particle_set *set) {
    set->horizon = INFINITY;
    set->death_count = 0;
    for (uint32_t i = 0; i < set->used; i++) {
        const double death = death_in(&set->blocks[i / S2D_LANES], i % S2D_LANES);
        if (death > set->clock) {
            rise(set->deaths, set->death_count++, death);
        }
    }
}

void s2d_particles_count_birth(s2d_particle_set *set, float lifespan) {
    rise(set->deaths, set->death_count++, set->clock + lifespan);
    set->alive++;
}

void s2d_particles_end_counting(s2d_particle_set *set) {
    set->horizon = -INFINITY;
    set->alive = set->used = 0;
    for (uint32_t i = 0; i < set->death_count; i++) {
        s2d_particles_add(set, &(s2d_newborn){.columns[S2D_LIFESPAN] = (float)(set->deaths[i] - set->clock)});
    }
    look_ahead(set);
}
