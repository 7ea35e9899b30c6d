"""A Llama or Qwen2 checkpoint in the Transformers layout."""

from pathlib import Path
from typing import Literal, TypeAlias

import ml_dtypes  # noqa: F401  (teaches NumPy bfloat16, in which checkpoints are published)
import msgspec
import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from codeferry.records.errors import CannotRunError

Floats: TypeAlias = NDArray[np.float32]
CONFIGURATION = "config.json"
LONGEST_CONTEXT = 8192


class Rotation(Struct, frozen=True):
    rope_theta: float
    rope_type: Literal["default"] = "default"


class Architecture(Struct, frozen=True):
    """The part of `config.json` that shapes the network. What it cannot run fails to decode."""

    model_type: Literal["llama", "qwen2"]
    hidden_size: int
    num_hidden_layers: int
    num_attention_heads: int
    num_key_value_heads: int
    max_position_embeddings: int
    rms_norm_eps: float
    eos_token_id: int | list[int]
    head_dim: int | None = None
    hidden_act: Literal["silu"] = "silu"
    use_sliding_window: bool = False
    rope_scaling: None = None
    rope_theta: float = 10_000.0
    rope_parameters: Rotation | None = None

    @property
    def head_size(self) -> int:
        return self.head_dim or self.hidden_size // self.num_attention_heads

    @property
    def rotation_base(self) -> float:
        return (self.rope_parameters or self).rope_theta

    @property
    def context(self) -> int:
        return min(self.max_position_embeddings, LONGEST_CONTEXT)

    @property
    def end_tokens(self) -> list[int]:
        return self.eos_token_id if isinstance(self.eos_token_id, list) else [self.eos_token_id]


def read_architecture(folder: Path) -> Architecture:
    try:
        architecture = msgspec.json.decode((folder / CONFIGURATION).read_bytes(), type=Architecture)
        if architecture.use_sliding_window:
            raise msgspec.ValidationError("it uses sliding windows")
    except (OSError, msgspec.DecodeError) as error:
        raise CannotRunError(
            f"The embedded engine cannot run {folder}: {error}. It runs Llama and Qwen2 models; "
            "serve any other with vLLM or Ollama, and give --base-url."
        ) from error
    return architecture


class Weights:
    """Tensors by name, read one at a time so that no more than one is in memory."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files: dict[str, Path] = {}
        for path in folder.glob("*.safetensors"):
            try:
                with safe_open(path, "np") as tensors:
                    self._files |= dict.fromkeys(tensors.keys(), path)
            except SafetensorError as error:
                raise CannotRunError(f"Cannot read {path}: {error}. Download it again.") from error

    def __contains__(self, name: str) -> bool:
        return name in self._files

    def __getitem__(self, name: str) -> Floats:
        if name not in self._files:
            raise CannotRunError(f"No .safetensors file in {self._folder} holds {name}.")
        with safe_open(self._files[name], "np") as tensors:
            return np.asarray(tensors.get_tensor(name), np.float32)
