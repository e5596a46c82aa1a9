/* A scene in a GLFW window. Build the library with -DSCENE2D_PLATFORM=NONE, and no SDL is linked.
 * With a file's name as its argument, it saves a screenshot there and ends. */
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <scene2d/scene2d.h>
#include <stdio.h>

static void *find_gl_function(const char *name) {
    return (void *)glfwGetProcAddress(name);
}

static void print_error(int code, const char *message) {
    fprintf(stderr, "GLFW error %d: %s\n", code, message);
}

/* Tells the cameras the window's size, and returns whether it has any area. */
static bool fit_scene(GLFWwindow *window, s2d_scene *scene) {
    int width, height, points;
    glfwGetFramebufferSize(window, &width, &height);
    glfwGetWindowSize(window, &points, NULL);
    return width > 0 && height > 0 && s2d_scene_set_target(scene, width, height, (float)width / (float)points);
}

static void follow_mouse(GLFWwindow *window, s2d_node node) {
    double x, y;
    glfwGetCursorPos(window, &x, &y);
    s2d_vec2 at = s2d_camera_window_to_world(s2d_scene_camera(node.scene), (float)x, (float)y);
    if (glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS)
        s2d_node_set_position(node, at.x, at.y);
}

static bool play(GLFWwindow *window, const char *screenshot) {
    s2d_renderer *renderer = s2d_renderer_create(&(s2d_renderer_desc){.get_proc_address = find_gl_function});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 160, .height = 90});
    s2d_camera_set_pixel_art(s2d_scene_camera(scene), true);
    s2d_node tree = s2d_sprite_load(s2d_scene_root(scene), ASSETS "props/maple.png");
    s2d_node_set_position(tree, 80, 42);
    s2d_action_run(tree, s2d_forever(s2d_back_and_forth(s2d_skew_by(8, 0, 1.5F, S2D_EASE_SINE_IN_OUT))));

    bool ok = renderer && s2d_node_is_valid(tree);
    for (double before = glfwGetTime(); ok && !glfwWindowShouldClose(window); glfwSwapBuffers(window)) {
        glfwPollEvents();
        double now = glfwGetTime();
        s2d_scene_update(scene, (float)(now - before));
        before = now;
        if (!fit_scene(window, scene))
            continue;
        follow_mouse(window, tree);
        s2d_target target = s2d_scene_get_target(scene);
        ok = s2d_renderer_draw(renderer, scene,
                               &(s2d_draw_desc){target.width, target.height, .background = {46, 44, 98, 255}});
        if (ok && screenshot) {
            ok = s2d_renderer_save_screenshot(renderer, screenshot);
            glfwSetWindowShouldClose(window, GLFW_TRUE);
        }
    }
    s2d_scene_destroy(scene);
    s2d_renderer_destroy(renderer);
    return ok;
}

int main(int argc, char **argv) {
    glfwSetErrorCallback(print_error);
    if (!glfwInit())
        return 1;
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    GLFWwindow *window = glfwCreateWindow(640, 360, "GLFW", NULL, NULL);
    if (window) {
        glfwMakeContextCurrent(window);
        glfwSwapInterval(1);
    }
    bool ok = window && play(window, argc > 1 ? argv[1] : NULL);
    glfwTerminate();
    return !ok;
}
