if(NOT TARGET example-hello)
    return()
endif()

get_property(topics GLOBAL PROPERTY SCENE2D_TOPICS)
get_property(own_mains GLOBAL PROPERTY SCENE2D_OWN_MAINS)

# The programs are run as a user runs them, through a POSIX shell.
if(UNIX)
    scene2d_add_test(topics GL SOURCES program.c)
    list(JOIN topics "\",\"" names)
    list(JOIN own_mains "\",\"" own_mains)
    target_compile_definitions(test-topics PRIVATE
        _XOPEN_SOURCE=700 PROGRAM_DIR="$<TARGET_FILE_DIR:example-hello>" "TOPICS=\"${names}\"" "OWN_MAINS=\"${own_mains}\"")
    add_dependencies(test-topics ${topics})
endif()

if(TARGET scene2d-survivor AND NOT EMSCRIPTEN)
    scene2d_add_test(survivor GL LIBRARIES scene2d_survivor_game)
    add_test(NAME survivor_demo COMMAND scene2d-survivor --demo --no-draw)
    set_tests_properties(survivor_demo PROPERTIES
        PASS_REGULAR_EXPRESSION "victory .* 20000 walked at once" FAIL_REGULAR_EXPRESSION "s2d_|error")
endif()

if(NOT TARGET scene2d-sidescroller)
    return()
endif()

scene2d_add_test(gameplay LIBRARIES scene2d_sidescroller_game)
scene2d_add_test(level LIBRARIES scene2d_sidescroller_game)
scene2d_add_test(game_window GL LIBRARIES scene2d_sidescroller_game)

if(UNIX)
    scene2d_add_test(sidescroller GL SOURCES program.c)
    target_compile_definitions(test-sidescroller PRIVATE
        _XOPEN_SOURCE=700 PROGRAM_DIR="$<TARGET_FILE_DIR:scene2d-sidescroller>")
    add_dependencies(test-sidescroller scene2d-sidescroller)
endif()
