/* A list whose links lie inside its members. All zero is empty. */
#ifndef S2D_BASE_LIST_H
#define S2D_BASE_LIST_H

#include <stddef.h>

typedef struct s2d_link {
    struct s2d_link *next;
    struct s2d_link **from; /* what points to this link; NULL while it is in no list */
} s2d_link;

typedef struct s2d_list {
    s2d_link *first;
} s2d_list;

/* The struct that holds `link` as its member `field`. */
#define S2D_OWNER(link, type, field) ((type *)(void *)((char *)(link)-offsetof(type, field)))

static inline void s2d_list_push(s2d_list *list, s2d_link *link) {
    *link = (s2d_link){list->first, &list->first};
    if (link->next) {
        link->next->from = &link->next;
    }
    list->first = link;
}

/* Does nothing to a link that is in no list. */
static inline void s2d_list_remove(s2d_link *link) {
    if (link->from) {
        *link->from = link->next;
    }
    if (link->next) {
        link->next->from = link->from;
    }
    *link = (s2d_link){NULL, NULL};
}

/* Takes the first link out, or gives NULL. */
static inline s2d_link *s2d_list_pop(s2d_list *list) {
    s2d_link *link = list->first;
    if (link) {
        list->first = link->next;
        s2d_list_remove(link);
    }
    return link;
}

/* Something that must end when its owner does, and whose type the owner's folder cannot know. */
typedef struct s2d_dependent {
    s2d_link link;
    void (*end)(struct s2d_dependent *dependent);
} s2d_dependent;

/* Newest first. Each is taken out before it is called. */
static inline void s2d_end_dependents(s2d_list *list) {
    for (s2d_link *link = s2d_list_pop(list); link; link = s2d_list_pop(list)) {
        s2d_dependent *dependent = S2D_OWNER(link, s2d_dependent, link);
        dependent->end(dependent);
    }
}

#endif
