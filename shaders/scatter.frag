flat in uvec4 s2d_v_words;

out uvec4 s2d_o_words;

void main() {
    s2d_o_words = s2d_v_words;
}
