using System.Collections.Generic;
using System.Linq;

static List<int> ByLastDigit(int[] numbers)
{
    // OrderBy is stable, and List.Sort is not.
    return numbers.Where(n => n > 0).OrderByDescending(n => n % 10).ToList();
}
