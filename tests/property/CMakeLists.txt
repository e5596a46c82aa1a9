scene2d_add_test(random_edits GL SOURCES model.c model_view.c edits.c tree_edits.c trial.c)
