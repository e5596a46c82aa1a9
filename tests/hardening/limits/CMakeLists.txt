add_library(scene2d_test_limits STATIC caps.c draft.c)
target_link_libraries(scene2d_test_limits PUBLIC scene2d_test_game)

scene2d_add_test(call_limits GL LIBRARIES scene2d_test_limits)
scene2d_add_test(file_limits LIBRARIES scene2d_test_limits)
scene2d_add_test(full_scene INTERNAL SOURCES caps.c)
if(SCENE2D_HAS_FORMATS)
    scene2d_add_test(document_limits LIBRARIES scene2d_test_limits)
endif()
