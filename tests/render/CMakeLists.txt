foreach(name drawing blending sampling views repeat kind_drawing gl_state contexts frame_costs memory_budget
        out_of_memory gl_failures meddling weak_drivers framebuffers)
    scene2d_add_test(${name} GL)
endforeach()
foreach(name uploads exclusive batching)
    scene2d_add_test(${name} GL SOURCES spied.c)
endforeach()
