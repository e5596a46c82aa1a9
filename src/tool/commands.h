/* The commands. Those on one file get a job whose options suit its type. */
#ifndef S2D_TOOL_COMMANDS_H
#define S2D_TOOL_COMMANDS_H

#include "file_type.h"
#include "watch.h"

/* `watch` is the file hook of the job's store. */
tool_status run_view(const file_type *type, const tool_job *job, const file_watch *watch);
tool_status run_render(const file_type *type, const tool_job *job);
tool_status run_pack(const tool_arguments *arguments);

extern const tool_option pack_options[];

#endif
