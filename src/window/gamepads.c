#include "window/gamepads.h"

#include "base/error.h"
#include "base/geometry.h"
#include "window/surface.h"

enum { FIRST_TRIGGER = SDL_CONTROLLER_AXIS_TRIGGERLEFT };

_Static_assert((int)S2D_GAMEPAD_RIGHT == (int)SDL_CONTROLLER_BUTTON_DPAD_RIGHT, "the buttons are SDL's");

static void set_button(s2d_gamepad *pad, int button, bool down) {
    pad->pressed[button] |= down && !pad->down[button];
    pad->released[button] |= !down && pad->down[button];
    pad->down[button] = down;
}

static void set_axis(s2d_player *player, int axis, Sint16 value) {
    player->axes[axis] = value;
    if (axis >= FIRST_TRIGGER) {
        /* Two thresholds, so that a trembling finger does not press it again and again. */
        const int button = S2D_GAMEPAD_LEFT_TRIGGER + axis - FIRST_TRIGGER;
        set_button(&player->pending, button, (float)value > (player->pending.down[button] ? 0.4F : 0.55F) * INT16_MAX);
    }
}

static void set_connected(s2d_player *player, bool connected) {
    s2d_gamepad *pad = &player->pending;
    pad->plugged_in |= connected && !pad->connected;
    pad->unplugged |= !connected && pad->connected;
    pad->connected = connected;
    if (!connected) {
        memset(player->axes, 0, sizeof player->axes);
        for (int button = 0; button < S2D_GAMEPAD_BUTTON_COUNT; button++) {
            set_button(pad, button, false);
        }
    }
}

/* -1 if no player has it. */
static int find_player(const s2d_gamepads *pads, SDL_JoystickID id) {
    for (int i = 0; i < S2D_GAMEPAD_COUNT; i++) {
        if (id == s2d_sent_pad_id(i) || (pads->players[i].device && id == pads->players[i].id)) {
            return i;
        }
    }
    return -1;
}

void s2d_gamepads_apply(s2d_gamepads *pads, const SDL_Event *event) {
    const bool is_pads = event->type >= SDL_CONTROLLERAXISMOTION && event->type <= SDL_CONTROLLERDEVICEREMOVED;
    const int number = is_pads ? find_player(pads, event->S2D_PAD_DEVICE.which) : -1;
    if (number < 0) {
        return;
    }
    s2d_player *player = &pads->players[number];
    const bool is_sent = event->S2D_PAD_DEVICE.which >= s2d_sent_pad_id(S2D_GAMEPAD_COUNT - 1);
    if (event->type == SDL_CONTROLLERDEVICEADDED || event->type == SDL_CONTROLLERDEVICEREMOVED) {
        if (is_sent) {
            set_connected(player, false);
            player->is_sent = event->type == SDL_CONTROLLERDEVICEADDED;
            set_connected(player, player->is_sent);
        }
    } else if (is_sent != player->is_sent) {
        return;
    } else if (event->type == SDL_CONTROLLERAXISMOTION) {
        if (event->S2D_PAD_AXIS.axis < S2D_PAD_AXES) {
            set_axis(player, event->S2D_PAD_AXIS.axis, event->S2D_PAD_AXIS.value);
        }
    } else if (event->S2D_PAD_BUTTON.button <= S2D_GAMEPAD_RIGHT) {
        set_button(&player->pending, event->S2D_PAD_BUTTON.button, event->type == SDL_CONTROLLERBUTTONDOWN);
    }
}

static s2d_player *find_vacancy(s2d_gamepads *pads, SDL_JoystickID id) {
    for (int i = 0; i < S2D_GAMEPAD_COUNT && find_player(pads, id) < 0; i++) {
        if (!pads->players[i].device && !pads->players[i].is_sent) {
            pads->players[i].id = id;
            return &pads->players[i];
        }
    }
    return NULL;
}

static void open_new_devices(s2d_gamepads *pads) {
#if S2D_SDL_VERSION == 3
    SDL_JoystickID *ids = SDL_GetGamepads(NULL);
    for (const SDL_JoystickID *id = ids; id && *id; id++) {
        s2d_player *player = find_vacancy(pads, *id);
        if (player) {
            player->device = SDL_OpenGamepad(*id);
        }
    }
    SDL_free(ids);
#else
    for (int i = 0; i < SDL_NumJoysticks(); i++) {
        s2d_player *player = find_vacancy(pads, SDL_JoystickGetDeviceInstanceID(i));
        if (player && SDL_IsGameController(i)) {
            player->device = SDL_GameControllerOpen(i);
        }
    }
#endif
}

static void close_if_unplugged(s2d_player *player) {
    if (player->device && !SDL_GameControllerGetAttached(player->device)) {
        SDL_GameControllerClose(player->device);
        player->device = NULL;
        if (!player->is_sent) {
            set_connected(player, false);
        }
    }
}

static void read_device(s2d_player *player) {
    set_connected(player, true);
    for (int button = 0; button <= S2D_GAMEPAD_RIGHT; button++) {
        set_button(&player->pending, button,
                   SDL_GameControllerGetButton(player->device, (SDL_GameControllerButton)button));
    }
    for (int axis = 0; axis < S2D_PAD_AXES; axis++) {
        set_axis(player, axis, SDL_GameControllerGetAxis(player->device, (SDL_GameControllerAxis)axis));
    }
}

static float beyond(float amount, float dead_zone) {
    return s2d_clamp((amount - dead_zone) / (1 - dead_zone), 0, 1);
}

/* The dead zone is round, so that a stick's direction stays true. */
static s2d_vec2 stick_of(const Sint16 axes[2], float dead_zone) {
    const s2d_vec2 raw = {(float)axes[0] / INT16_MAX, (float)-axes[1] / INT16_MAX};
    const float length = hypotf(raw.x, raw.y);
    const float wanted = beyond(length, dead_zone);
    return wanted > 0 ? (s2d_vec2){raw.x / length * wanted, raw.y / length * wanted} : (s2d_vec2){0, 0};
}

void s2d_gamepads_publish(s2d_gamepads *pads) {
    for (int i = 0; i < S2D_GAMEPAD_COUNT; i++) {
        close_if_unplugged(&pads->players[i]);
    }
    if (pads->started) {
        open_new_devices(pads);
    }
    for (s2d_player *player = pads->players; player < pads->players + S2D_GAMEPAD_COUNT; player++) {
        if (player->device && !player->is_sent) {
            read_device(player);
        }
        s2d_gamepad *pad = &player->current;
        *pad = player->pending;
        pad->left_stick = stick_of(player->axes, pads->dead_zone);
        pad->right_stick = stick_of(player->axes + 2, pads->dead_zone);
        pad->left_trigger = beyond((float)player->axes[FIRST_TRIGGER] / INT16_MAX, pads->dead_zone / 2);
        pad->right_trigger = beyond((float)player->axes[FIRST_TRIGGER + 1] / INT16_MAX, pads->dead_zone / 2);
        player->pending = (s2d_gamepad){.connected = pad->connected};
        memcpy(player->pending.down, pad->down, sizeof pad->down);
    }
}

static s2d_vec2 longer_of(s2d_vec2 a, s2d_vec2 b) {
    return a.x * a.x + a.y * a.y >= b.x * b.x + b.y * b.y ? a : b;
}

static void merge(s2d_gamepad *all, const s2d_gamepad *pad) {
    all->connected |= pad->connected;
    all->plugged_in |= pad->plugged_in;
    all->unplugged |= pad->unplugged;
    all->left_stick = longer_of(all->left_stick, pad->left_stick);
    all->right_stick = longer_of(all->right_stick, pad->right_stick);
    all->left_trigger = s2d_max(all->left_trigger, pad->left_trigger);
    all->right_trigger = s2d_max(all->right_trigger, pad->right_trigger);
    for (int button = 0; button < S2D_GAMEPAD_BUTTON_COUNT; button++) {
        all->down[button] |= pad->down[button];
        all->pressed[button] |= pad->pressed[button];
        all->released[button] |= pad->released[button];
    }
}

s2d_gamepad s2d_gamepads_get(s2d_gamepads *pads, int player) {
    if (!pads->wanted) {
        /* SDL2 otherwise swaps the face buttons of a Nintendo pad, to go by their letters. */
        (void)s2d_suggest_hint("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", "0");
        pads->wanted = true;
        pads->started = S2D_SDL_OK(SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER));
    }
    if (player != S2D_ANY_GAMEPAD) {
        return pads->players[player].current;
    }
    s2d_gamepad all = {0};
    for (int i = 0; i < S2D_GAMEPAD_COUNT; i++) {
        merge(&all, &pads->players[i].current);
    }
    return all;
}

void s2d_gamepads_close(s2d_gamepads *pads) {
    /* A game that has called SDL_Quit() has closed them already. */
    if (pads->started && SDL_WasInit(SDL_INIT_GAMECONTROLLER)) {
        for (int i = 0; i < S2D_GAMEPAD_COUNT; i++) {
            if (pads->players[i].device) {
                SDL_GameControllerClose(pads->players[i].device);
            }
        }
        SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    }
}

bool s2d_check_player(int player, const char *call) {
    return (player >= 0 && player < S2D_GAMEPAD_COUNT) ||
           s2d_fail(call, "%d is not a player: they are from 0 to %d", player, S2D_GAMEPAD_COUNT - 1);
}
