foreach(name drawing blending sampling views repeat kind_drawing gl_state contexts frame_costs memory_budget
        out_of_memory gl_failures meddling weak_drivers framebuffers)
    scene2d_add_test(${name} GL)
endforeach()
set_tests_properties(out_of_memory PROPERTIES COST 20) # long, so it starts early
foreach(name uploads exclusive batching)
    scene2d_add_test(${name} GL SOURCES spied.c)
endforeach()
