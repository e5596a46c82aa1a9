/* Spans and markup. */
#include "hardening/calls/turn.h"

#define LABEL node_of("label")

static s2d_text_span span(void) {
    return (s2d_text_span){.start = position(2),
                           .length = position(3),
                           .font = one_in(3) ? font() : NULL,
                           .size = optional(6, 30),
                           .weight = whole(0, 900),
                           .italic = flag(),
                           .underline = flag(),
                           .color = color(),
                           .picture = one_in(4) ? frame() : NULL,
                           .link = flag() ? name() : NULL,
                           .wave = optional(1, 3),
                           .shake = optional(1, 2)};
}

static const char *markup(void) {
    return slips() ? text()
                   : ONE_OF(const char *, "[b]a[/b] [wave]bc[/] d", "[link=x][size=20]ab[/size] c[/link]",
                            "[color=#ff000080]ab[/]\n[shake]c[/]", "[[a]");
}

/* What a getter lends may be handed straight back. */
static bool keep_first_span(s2d_node label) {
    const bool has_some = s2d_node_is_valid(label) && s2d_label_count_spans(label) > 0;
    const s2d_text_span first = has_some ? s2d_label_get_span(label, 0) : (s2d_text_span){0};
    return s2d_label_set_spans(label, &first, 1);
}

void use_rich_text(turn *t) {
    CALL(s2d_label_set_spans(LABEL, slips() ? NULL : (s2d_text_span[]){span(), span()}, below(3)));
    CALL(keep_first_span(LABEL));
    CALL(s2d_label_set_markup(LABEL, markup()));
    CALL(s2d_label_format_markup(LABEL, "[u]%s[/u] %d", flag() ? "[b]" : "a", whole(0, 99)));
    CALL(s2d_assets_set_markup_tag(store(), slips() ? text() : "b",
                                   MAYBE(s2d_text_span, ((s2d_text_span){.font = font(), .size = optional(6, 30)}))));
    ASK(s2d_label_find_link(LABEL, real(0, 30), real(0, 30)));
}
