import pytest

from codeferry.languages.grammars import SUFFIXES
from codeferry.languages.outlines import outlines

FILES = {
    "cpp": """// Adds one. More.
template <class T>
T *next(T *p) { return p + 1; }
int &A::plain() { return n; }
""",
    "csharp": """class A {
/// <summary>
/// Adds one.
/// </summary>
int next(int n) => n + 1;
void plain() {}
}
""",
    "go": """package a
// Adds
// one.
func next(n int) int { return n + 1 }

func (a A) plain() {}
""",
    "java": """class A {
/** Adds one.
 * @param n any */
@B
int next(int n) { return n + 1; }
void plain() {}
}
""",
    "javascript": """/** Adds one. */
export const next = (n) => n + 1; // Not for plain.
function plain() {}
""",
    "php": """<?php
class A {
/**
 * Adds one.
 */
public function next($n) { return $n + 1; }
}
function plain() {}
""",
    "python": '''def next(n):
    """Adds one.

    More."""
    return n + 1
# Far.

def plain(): pass
''',
    "ruby": """class A
  # Adds one.
  def next(n)
    n + 1
  end
  def self.plain
    1
  end
end
""",
}


@pytest.mark.parametrize("language", SUFFIXES)
def test_functions_are_found_with_the_first_sentence_of_their_documentation(language):
    documented, plain = outlines(language, FILES[language])
    assert (documented.name, documented.summary) == ("next", "Adds one.")
    assert (plain.name.removeprefix("A::"), plain.summary) == ("plain", "")
    assert "+ 1" in documented.code
    assert "Adds" not in documented.code
