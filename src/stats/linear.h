// Small dense systems of equations. A matrix is `size` rows of `size` numbers.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Replaces a symmetric matrix with its inverse. False, with the matrix spoilt, unless it is
// positive definite.
bool linear_invert(double *matrix, guint size);
void linear_multiply(const double *matrix, const double *vector, guint size, double *product);
double linear_dot(const double *first, const double *second, guint size);
