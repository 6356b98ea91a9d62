/* Files built into the program by embed.sh. */
#ifndef SILT_BASE_EMBEDDED_H
#define SILT_BASE_EMBEDDED_H

/* A table of these ends with a NULL name. */
struct embedded {
    const char *name; /* the file's name, without its folder */
    const char *text;
};

#endif
