# The scene2d command. It sees the public headers alone.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(scene2d-tool ${sources})
set_target_properties(scene2d-tool PROPERTIES OUTPUT_NAME scene2d PDB_NAME scene2d-tool)
target_link_libraries(scene2d-tool PRIVATE scene2d::scene2d $<$<PLATFORM_ID:Linux,FreeBSD>:m>)
target_compile_options(scene2d-tool PRIVATE
    $<FILTER:$<TARGET_PROPERTY:scene2d_objects,COMPILE_OPTIONS>,EXCLUDE,s2d_impl_names>)

if(SCENE2D_INSTALL)
    install(TARGETS scene2d-tool)
endif()
