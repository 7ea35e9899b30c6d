"""A network with what it takes to improve it, one batch at a time."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence
from transformers.utils import logging

from codeferry.agents.seq2seq.network import Network, best_device, configuration
from codeferry.training.objectives import IGNORED, Exercise
from codeferry.training.presets import Recipe

CHECKPOINT = "checkpoint.pt"


class Learner:
    """`steps` counts the batches that it has learnt from, in all runs."""

    def __init__(self, recipe: Recipe, pieces: int) -> None:
        torch.manual_seed(recipe.seed)
        self.steps = 0
        self.device = best_device()
        # Denoising reads a function and its distilled code together.
        sizes = (recipe.width, recipe.layers, recipe.heads, 2 * recipe.longest)
        self._network = Network(configuration(pieces, *sizes, recipe.dropout)).to(self.device).train()
        if self.device.type == "cpu":
            # There the fused attention is much slower to differentiate.
            self._network.set_attn_implementation("eager")
        self._optimisers = _optimisers(self._network, recipe)
        self._precision = _precision(self.device)
        self._scaler = torch.GradScaler(self.device.type, enabled=self._precision is torch.float16)

    @property
    def parameters(self) -> int:
        return sum(each.numel() for each in self._network.parameters())

    def learn(self, exercises: Sequence[Exercise], rate: float, first_statement: int) -> float:
        """Returns the loss."""
        with torch.autocast(self.device.type, self._precision, enabled=self._precision is not None):
            scores = self._scores(exercises, first_statement)
        answers = self._padded([each.answer for each in exercises], IGNORED)
        loss = cross_entropy(scores.float().flatten(0, 1), answers.flatten(), ignore_index=IGNORED)
        self._network.zero_grad()
        torch.autograd.backward(self._scaler.scale(loss))
        for optimiser in self._optimisers:
            self._scaler.unscale_(optimiser)
        torch.nn.utils.clip_grad_norm_(self._network.parameters(), 1.0)
        for optimiser in self._optimisers:
            optimiser.param_groups[0]["lr"] = rate
            self._scaler.step(optimiser)
        self._scaler.update()
        self.steps += 1
        return loss.item()

    def save(self, folder: Path) -> None:
        """The decompiler as it stands, and all that is needed to go on. A kill leaves the last checkpoint."""
        logging.disable_progress_bar()
        self._network.save_pretrained(folder)
        parts = (self._network, self._scaler, *self._optimisers)
        partial = folder / f"{CHECKPOINT}.partial"
        torch.save((self.steps, [each.state_dict() for each in parts]), partial)
        partial.replace(folder / CHECKPOINT)

    def resume(self, folder: Path) -> None:
        if (folder / CHECKPOINT).exists():
            self.steps, states = torch.load(folder / CHECKPOINT, self.device, weights_only=True)
            for part, state in zip((self._network, self._scaler, *self._optimisers), states, strict=True):
                if state:
                    part.load_state_dict(state)

    def _scores(self, exercises: Sequence[Exercise], first_statement: int) -> Tensor:
        network, pad = self._network, self._network.config.pad_token_id
        given = self._padded([each.given for each in exercises], pad)
        read = {"inputs_embeds": network.embedded(given, first_statement), "attention_mask": given != pad}
        if exercises[0].prompt is None:
            scores: Tensor = network.lm_head(network.get_encoder()(**read).last_hidden_state)
        else:
            prompts = self._padded([each.prompt or [] for each in exercises], pad)
            written = network.embedded(prompts, first_statement)
            scores = network(**read, decoder_inputs_embeds=written, use_cache=False).logits
        return scores

    def _padded(self, rows: Sequence[list[int]], value: int) -> Tensor:
        return pad_sequence(list(map(torch.tensor, rows)), batch_first=True, padding_value=value).to(
            self.device
        )


def _optimisers(network: Network, recipe: Recipe) -> list[torch.optim.Optimizer]:
    """Muon learns from far fewer batches than Adam, but only the layers' matrices."""
    if recipe.optimiser == "adam":
        return [torch.optim.Adam(network.parameters(), fused=True)]
    is_matrix = {each: each.ndim == 2 and ".layers." in name for name, each in network.named_parameters()}
    matrices, others = ([each for each in is_matrix if is_matrix[each] is wanted] for wanted in (True, False))
    return [
        torch.optim.Muon(matrices, weight_decay=0.05, adjust_lr_fn="match_rms_adamw"),
        torch.optim.Adam(others, betas=(0.9, 0.98), fused=True),
    ]


def _precision(device: torch.device) -> torch.dtype | None:
    """The narrower floats that the device computes faster in, if there are any."""
    if device.type == "cuda":
        return torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float16
    return (
        torch.bfloat16 if device.type == "cpu" and torch.cpu.get_capabilities().get("avx512_bf16") else None
    )
