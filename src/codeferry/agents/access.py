"""The models of one run, with the ledger and the batch files that they share."""

from codeferry.agents.allowance import Allowance
from codeferry.agents.ledger import Ledger
from codeferry.agents.models.batch import BatchFiles
from codeferry.agents.models.choice import open_models
from codeferry.config.settings import Settings
from codeferry.store import Store


class Access:
    def __init__(self, settings: Settings, store: Store) -> None:
        self._batch = BatchFiles(settings) if settings.batch_out or settings.batch_in else None
        # A decompiler takes the place of the default model, but not of one that was named.
        unwanted = settings.chosen_strategy == "rules-only" or (settings.decompiler and not settings.model)
        self.models = [] if unwanted else open_models(settings, self._batch)
        self.ledger = Ledger(store, Allowance(settings))

    def close(self) -> None:
        """Stops the embedded model, and writes the batch of waiting prompts."""
        for model in self.models:
            model.close()
        if self._batch:
            self._batch.write()
