"""Tiny models with seeded random weights, and what Transformers computes for them.

Run this file, with the `embeddings` extra installed, to write `transformers_logits.npz` again.
"""

import json
import tempfile
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

REFERENCE = Path(__file__).with_name("transformers_logits.npz")
TOKENS = [(7 * position**2 + 3) % 64 for position in range(48)]
HIDDEN, INNER, HEADS, LAYERS, VOCABULARY = 64, 80, 4, 2, 64
DIFFERENCES = {
    "llama": {"num_key_value_heads": 4, "rope_theta": 130_000, "tie_word_embeddings": False},
    "qwen2": {"num_key_value_heads": 2, "rope_theta": 1_000_000, "tie_word_embeddings": True},
}


def write_checkpoint(kind, folder):
    configuration = DIFFERENCES[kind] | {
        "model_type": kind,
        "hidden_size": HIDDEN,
        "intermediate_size": INNER,
        "num_attention_heads": HEADS,
        "num_hidden_layers": LAYERS,
        "vocab_size": VOCABULARY,
        "max_position_embeddings": 512,
        "rms_norm_eps": 1e-6,
        "bos_token_id": 0,
        "eos_token_id": VOCABULARY - 1,
    }
    random = np.random.RandomState(1)
    tensors = {
        name: (random.normal("norm" in name, 0.15, shape)).astype(np.float32)
        for name, shape in _shapes(kind).items()
    }
    (folder / "config.json").write_text(json.dumps(configuration))
    save_file(tensors, folder / "model.safetensors", {"format": "pt"})


def _shapes(kind):
    shared = DIFFERENCES[kind]["num_key_value_heads"] * HIDDEN // HEADS
    widths = {"q": HIDDEN, "k": shared, "v": shared}
    layer = {f"self_attn.{part}_proj.weight": (width, HIDDEN) for part, width in widths.items()} | {
        "self_attn.o_proj.weight": (HIDDEN, HIDDEN),
        "mlp.gate_proj.weight": (INNER, HIDDEN),
        "mlp.up_proj.weight": (INNER, HIDDEN),
        "mlp.down_proj.weight": (HIDDEN, INNER),
        "input_layernorm.weight": (HIDDEN,),
        "post_attention_layernorm.weight": (HIDDEN,),
    }
    shapes = {"model.embed_tokens.weight": (VOCABULARY, HIDDEN), "model.norm.weight": (HIDDEN,)}
    if kind == "qwen2":
        layer |= {f"self_attn.{part}_proj.bias": (width,) for part, width in widths.items()}
    else:
        shapes["lm_head.weight"] = (VOCABULARY, HIDDEN)
    return shapes | {
        f"model.layers.{n}.{name}": shape for n in range(LAYERS) for name, shape in layer.items()
    }


def _logits(kind):
    import torch
    from transformers import AutoModelForCausalLM

    with tempfile.TemporaryDirectory() as folder, torch.no_grad():
        write_checkpoint(kind, Path(folder))
        model = AutoModelForCausalLM.from_pretrained(folder)
        return model(torch.tensor([TOKENS])).logits[0].numpy().astype(np.float16)


if __name__ == "__main__":
    np.savez(REFERENCE, **{kind: _logits(kind) for kind in DIFFERENCES})
