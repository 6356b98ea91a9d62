/* The units in which the automaton works: cells, blocks of four, and strips of blocks. */
#ifndef SILT_SOLVERS_SAND_BLOCK_H
#define SILT_SOLVERS_SAND_BLOCK_H

#include "model/material.h"

/* A cell is one byte: its material's number, plus SAND_HELD while the block rule must leave it
 * alone. Tables indexed by a cell hold zero for those, which reads as fixed and inert. */
enum { SAND_HELD = 0x80, SAND_CELL_VALUES = 256 };

_Static_assert((int)MATERIAL_LIMIT <= (int)SAND_HELD, "a material's number fits seven bits");

enum sand_corner { SAND_TOP_LEFT, SAND_TOP_RIGHT, SAND_LOW_LEFT, SAND_LOW_RIGHT, SAND_CORNERS };

/* How reagents lie. The first is the upper or the left one; a cell that decays is both. */
enum sand_pose { SAND_STACKED, SAND_ABREAST, SAND_ALONE, SAND_POSES };

struct sand_encounter {
    enum sand_pose pose;
    enum sand_corner corners[2];
};

/* The ways in which a block's cells can react, in order of precedence: a cell reacts at most once
 * in a step. Those of one pose share no cell, so neither left nor right comes first. */
enum { SAND_ENCOUNTERS = 8 };

static const struct sand_encounter sand_encounters[SAND_ENCOUNTERS] = {
    {SAND_STACKED, {SAND_TOP_LEFT, SAND_LOW_LEFT}},
    {SAND_STACKED, {SAND_TOP_RIGHT, SAND_LOW_RIGHT}},
    {SAND_ABREAST, {SAND_TOP_LEFT, SAND_TOP_RIGHT}},
    {SAND_ABREAST, {SAND_LOW_LEFT, SAND_LOW_RIGHT}},
    {SAND_ALONE, {SAND_TOP_LEFT, SAND_TOP_LEFT}},
    {SAND_ALONE, {SAND_TOP_RIGHT, SAND_TOP_RIGHT}},
    {SAND_ALONE, {SAND_LOW_LEFT, SAND_LOW_LEFT}},
    {SAND_ALONE, {SAND_LOW_RIGHT, SAND_LOW_RIGHT}},
};

/* A strip is a row of blocks across a chunk: one bit each in a word, and one AVX-512 vector. */
enum {
    SAND_STRIP_BLOCKS = 64,
    SAND_CHUNK_STRIPS = 16,
    SAND_CHUNK_WIDTH = 2 * SAND_STRIP_BLOCKS,
    SAND_CHUNK_HEIGHT = 2 * SAND_CHUNK_STRIPS,
};

static inline uint8_t sand_material_of(uint8_t cell)
{
    return cell & (SAND_HELD - 1);
}

/* What a cell counts for in the balance. */
static inline int sand_mass_of(uint8_t cell)
{
    return sand_material_of(cell) > MATERIAL_WALL;
}

#endif
