foreach(name clips groups render_targets materials pixel_art draw_reasons random_effects effects_out_of_memory
        compositing blend_modes masks large_masks material_frames culling_edges)
    scene2d_add_test(${name} GL SOURCES tilted.c)
endforeach()
