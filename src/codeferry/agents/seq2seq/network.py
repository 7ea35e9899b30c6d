"""One encoder and one decoder for all languages."""

from typing import Any

import torch
from torch import Tensor, nn
from transformers import MBartConfig, MBartForConditionalGeneration

from codeferry.agents.seq2seq.pieces import APART, END, PAD, STATEMENT
from codeferry.agents.seq2seq.vocabulary import RESERVED

# Statements, and the pieces within one, are counted round this many places.
PLACES = 48


def configuration(
    pieces: int, width: int, layers: int, heads: int, longest: int, dropout: float
) -> MBartConfig:
    sizes = {"layers": layers, "attention_heads": heads, "ffn_dim": 4 * width}
    both: dict[str, Any] = {
        f"{half}_{name}": size for half in ("encoder", "decoder") for name, size in sizes.items()
    }
    return MBartConfig(
        vocab_size=pieces,
        d_model=width,
        max_position_embeddings=longest,
        dropout=dropout,
        activation_function="relu",
        pad_token_id=RESERVED.index(PAD),
        eos_token_id=RESERVED.index(END),
        bos_token_id=None,
        forced_eos_token_id=None,
        **both,
    )


class Network(MBartForConditionalGeneration):
    """Each piece is also told which statement it is in, and where in that.

    Statements correspond across languages as positions do not, so finding what to copy is soon learnt.
    """

    def __init__(self, config: MBartConfig) -> None:
        super().__init__(config)
        self.statements = nn.Embedding(PLACES, config.d_model)
        self.offsets = nn.Embedding(PLACES, config.d_model)
        self.post_init()  # type: ignore[no-untyped-call]

    def embedded(self, pieces: Tensor, first_statement: int = 0) -> Tensor:
        """Training varies `first_statement`, so that late places are learnt as well as early ones."""
        marks, restarts = (pieces == RESERVED.index(each) for each in (STATEMENT, APART))
        count, position = marks.cumsum(1), torch.arange(pieces.shape[1], device=pieces.device)
        statement = count - (count * restarts).cummax(1).values + first_statement
        offset = position - (position * (marks | restarts)).cummax(1).values
        places = self.statements(statement % PLACES) + self.offsets(offset % PLACES)
        embedded: Tensor = self.get_input_embeddings()(pieces) + places
        return embedded

    def prepare_inputs_for_generation(
        self, input_ids: Tensor, *arguments: Any, **options: Any
    ) -> dict[str, Any]:
        inputs: dict[str, Any] = super().prepare_inputs_for_generation(input_ids, *arguments, **options)
        new = inputs.pop("decoder_input_ids").shape[1]
        return inputs | {"decoder_inputs_embeds": self.embedded(input_ids)[:, -new:]}


def best_device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
