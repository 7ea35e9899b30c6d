// The templates that projects need not compile. This file alone is built with the sanitizers, as their code is.
#include <codeferry/glue.hpp>

#define INSTANCE template
#include <codeferry/common.hpp>
