// Comes before every file that the driver compiles.
#include "glue.hpp"
#include "probes.hpp"

#define INSTANCE extern template
#include "common.hpp"
