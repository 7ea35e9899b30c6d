"""Every language in `LANGUAGES` is held to the same contract. Nothing here names one as a target."""

from contextlib import ExitStack, closing

import pytest

from codeferry.config.settings import Settings
from codeferry.languages import LANGUAGES


class Tools:
    """Each language's reader and driver, started when first asked for."""

    def __init__(self, sandbox, stack):
        self._sandbox, self._stack, self._open = sandbox, stack, {}

    def reader(self, language):
        return self._opened(language, "reader")

    def driver(self, language):
        return self._opened(language, "driver")

    def _opened(self, language, part):
        if (language.name, part) not in self._open:
            made = getattr(language, part)(self._sandbox, Settings())
            self._open[language.name, part] = self._stack.enter_context(closing(made))
        return self._open[language.name, part]


@pytest.fixture(scope="module")
def tools(sandbox):
    with ExitStack() as stack:
        yield Tools(sandbox, stack)


@pytest.fixture(scope="module", params=LANGUAGES, ids=lambda language: language.name)
def language(request):
    return request.param
