# The command is run as a user runs it, through a POSIX shell.
if(NOT TARGET scene2d-tool OR NOT UNIX)
    return()
endif()

# As scene2d_add_test(), with the command on the test's PATH.
function(scene2d_add_tool_test name)
    scene2d_add_test(${name} ${ARGN} SOURCES "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/command.c")
    target_compile_definitions(test-${name} PRIVATE $<$<BOOL:${SCENE2D_HAS_FORMATS}>:TEST_HAS_FORMATS>)
    add_dependencies(test-${name} scene2d-tool)
    set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT_MODIFICATION
        "PATH=path_list_prepend:$<TARGET_FILE_DIR:scene2d-tool>")
endfunction()

scene2d_add_tool_test(tool_usage)
scene2d_add_tool_test(tool_fonts GL LIBRARIES scene2d_test_fonts)
if(SCENE2D_HAS_FORMATS)
    scene2d_add_tool_test(tool_atlases GL)
    scene2d_add_tool_test(tool_particles GL)
    scene2d_add_tool_test(tool_maps GL)
    scene2d_add_tool_test(tool_editors GL)
endif()

# In a real window on a virtual X server, whose screen is a file. Without one, it reports itself skipped.
find_program(SCENE2D_XVFB_RUN xvfb-run)
find_program(SCENE2D_XDOTOOL xdotool)
if(SCENE2D_XVFB_RUN AND SCENE2D_XDOTOOL)
    set(launcher "${SCENE2D_XVFB_RUN}" --auto-servernum --server-num 200
        "--server-args=-screen 0 1280x720x24 -noreset -nocursor -fbdir ."
        "${CMAKE_COMMAND}" -E env SCENE2D_TEST_XVFB=1 SDL_VIDEODRIVER=x11)
endif()
scene2d_add_tool_test(tool_view LAUNCHER ${launcher})
set_tests_properties(tool_view PROPERTIES SKIP_RETURN_CODE 77)
