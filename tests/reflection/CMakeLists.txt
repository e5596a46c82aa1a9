scene2d_add_test(properties GL SOURCES every_kind.c rows.c)
add_test(NAME properties_cover_the_setters
    COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" -P "${CMAKE_CURRENT_SOURCE_DIR}/CheckRows.cmake")
