// Copies texels to or from sRGB storage, and undoes what GL does to them on the way, so that their bytes stay the same.

uniform highp sampler2D s2d_u_texture;
uniform bool s2d_u_to_srgb;

out vec4 s2d_o_color;

void main() {
    vec4 color = texelFetch(s2d_u_texture, ivec2(gl_FragCoord.xy), 0);
    vec3 c = color.rgb;
    vec3 decoded = mix(pow((c + 0.055) / 1.055, vec3(2.4)), c / 12.92, lessThanEqual(c, vec3(0.04045)));
    vec3 encoded = mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, c * 12.92, lessThanEqual(c, vec3(0.0031308)));
    s2d_o_color = vec4(s2d_u_to_srgb ? decoded : encoded, color.a);
}
