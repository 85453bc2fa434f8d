// The tables of the text report.
#pragma once

#include "rating/summary/summary.h"

#include <stdio.h>

// For STS themes the original's table, titles, and highest and lowest five; else a row a group.
void theme_tables_print(FILE *stream, const Summary *summary);
