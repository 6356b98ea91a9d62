/* The table of commands: what each is called and what it takes. Parsing, help and completion are
 * driven from it. */
#ifndef SILT_SCENE_SYNTAX_H
#define SILT_SCENE_SYNTAX_H

enum verb {
    VERB_SOLVER,
    VERB_SIZE,
    VERB_SEED,
    VERB_TITLE,
    VERB_SET,
    VERB_MATERIAL,
    VERB_REACT,
    VERB_BOX,
    VERB_BALL,
    VERB_LINE,
    VERB_FILL,
    VERB_SOURCE,
    VERB_DRAIN,
    VERB_PROBE,
    VERB_BODY,
    VERB_DRIVE,
    VERB_STIR,
    VERB_REMOVE,
    VERB_AT,
    VERB_END,
    VERB_SPEED,
    VERB_VIEW,
    VERB_CLEAR,
    VERB_MARK,
    VERB_UNDO,
    VERB_REDO,
    VERB_COPY,
    VERB_PASTE,
    VERB_CONVERT,
    VERB_GOAL,
    VERB_LOSE,
    VERB_WHEN,
    VERB_ALLOW,
    VERB_STARS,
    VERB_HINT,
    VERB_MOVE,
    VERB_STATE,
    VERB_STEP,
    VERB_STATS,
    VERB_SAVE,
    VERB_QUIT,
    VERB_COUNT,
};

/* Where a command may stand, and what it touches. */
enum verb_scope {
    SCOPE_HEAD,  /* only in a scene, and not after `at` */
    SCOPE_EDIT,  /* anywhere; it changes the world, so a level must allow it */
    SCOPE_ASIDE, /* anywhere; it gives a player no advantage */
    SCOPE_LIVE,  /* only at the prompt and in the control stream */
};

/* Where the words end and the rest of the line is taken as it is. */
enum verb_tail { TAIL_NONE, TAIL_AT_ONCE, TAIL_AFTER_WORD, TAIL_AFTER_THEN };

struct syntax {
    const char *name;
    enum verb_scope scope;
    const char *usage; /* what follows the name, for a 2D world */
    const char
        *options; /* its KEY=VALUE keys, between spaces; NULL if parameter tables have them */
    const char *help;
    enum verb_tail tail;
};

extern const struct syntax syntax_table[VERB_COUNT];

#endif
