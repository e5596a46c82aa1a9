scene2d_add_test(window GL SOURCES windows.c)
scene2d_add_test(window_input GL SOURCES windows.c)
scene2d_add_test(sent_input GL SOURCES windows.c)
scene2d_add_test(window_screens GL INTERNAL SOURCES windows.c)
scene2d_add_test(window_fallbacks)

# In a real window on a virtual X server. Without one, it reports itself skipped.
find_program(SCENE2D_XVFB_RUN xvfb-run)
find_program(SCENE2D_XDOTOOL xdotool)
if(UNIX AND SCENE2D_XVFB_RUN AND SCENE2D_XDOTOOL)
    set(launcher "${SCENE2D_XVFB_RUN}" --auto-servernum "${CMAKE_COMMAND}" -E env SCENE2D_TEST_XVFB=1 SDL_VIDEODRIVER=x11)
endif()
scene2d_add_test(window_x11 GL SOURCES windows.c LAUNCHER ${launcher})
set_tests_properties(window_x11 PROPERTIES SKIP_RETURN_CODE 77)
