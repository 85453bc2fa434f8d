#include "stats/linear.h"

// Gauss-Jordan elimination, which needs no pivoting on a positive definite matrix.
bool linear_invert(double *matrix, guint size) {
    for (gsize pivot = 0; pivot < size; pivot++) {
        double *lead = matrix + pivot * size, divisor = lead[pivot];
        if (!(divisor > 1e-12))
            return false;
        lead[pivot] = 1;
        for (guint column = 0; column < size; column++)
            lead[column] /= divisor;
        for (double *row = matrix; row < matrix + (gsize)size * size; row += size) {
            if (row == lead)
                continue;
            double factor = row[pivot];
            row[pivot] = 0;
            for (guint column = 0; column < size; column++)
                row[column] -= factor * lead[column];
        }
    }
    return true;
}

void linear_multiply(const double *matrix, const double *vector, guint size, double *product) {
    for (gsize row = 0; row < size; row++)
        product[row] = linear_dot(matrix + row * size, vector, size);
}

double linear_dot(const double *first, const double *second, guint size) {
    double sum = 0;
    for (guint i = 0; i < size; i++)
        sum += first[i] * second[i];
    return sum;
}
