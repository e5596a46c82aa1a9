/* decode.c once more, with only the PNG part of stb. */
#include "formats/web/left_out.h"

#define STBI_NO_JPEG
#define STBI_NO_GIF
#define STBI_NO_BMP
#define STBI_NO_TGA
#define s2d_inspect_jpeg s2d_fail_left_out
#define s2d_inspect_gif s2d_fail_left_out
#define s2d_inspect_bmp s2d_fail_left_out
#define s2d_inspect_tga s2d_fail_left_out
#define s2d_decode_image __wrap_s2d_decode_image
#define s2d_decode_upright_image __wrap_s2d_decode_upright_image

#include "formats/image/decode.c"
