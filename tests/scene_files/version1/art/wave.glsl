uniform float amount;
vec4 s2d_effect(vec2 uv) {
    return s2d_sample(uv) * vec4(1.0, 1.0 - amount * uv.x, 1.0 - amount, 1.0) * (1.0 - 0.25 * amount);
}
