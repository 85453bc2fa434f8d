// How the pieces look in a picture.
#pragma once

#include "chess/board.h"

typedef struct {
    double body; // to the edge of the nearest part; negative inside
    double line; // to the nearest edge or mark that is drawn
} ShapeDistance;

// From a point on a square of 100 by 100, where y runs downwards.
ShapeDistance piece_shape_distance(Piece piece, double x, double y);
