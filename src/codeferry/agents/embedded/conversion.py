"""Writing a checkpoint as an ONNX graph with 8-bit weights, one tensor at a time.

Weights and activations are scaled in short blocks. With one scale for a whole row, the few huge
activations that these models have leave too few levels for the rest, and code comes out garbled.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper

from codeferry.agents.embedded import LANES
from codeferry.agents.embedded.checkpoint import Architecture, Floats, Weights, read_architecture
from codeferry.agents.embedded.network import EMBEDDINGS, GRAPH, cache_names

BLOCK = 32
EIGHT_BIT_ACTIVATIONS = 4
DATA = "weights.bin"
PAGE = 65536
RUNTIME = "com.microsoft"


def convert(checkpoint: Path, folder: Path, advance: Callable[[], object] = lambda: None) -> None:
    """Calls `advance` after each layer."""
    architecture, weights = read_architecture(checkpoint), Weights(checkpoint)
    np.save(folder / EMBEDDINGS, weights["model.embed_tokens.weight"].astype(np.float16))
    with (folder / DATA).open("wb") as data:
        graph = _Graph(data)
        decoder = _Decoder(graph, architecture, weights)
        hidden = graph.input("hidden", TensorProto.FLOAT)
        for layer in range(architecture.num_hidden_layers):
            hidden = decoder.layer(hidden, layer)
            advance()
        graph.output(decoder.logits(hidden), "logits")
    onnx.save(graph.model(), folder / GRAPH)


class _Graph:
    """Nodes as they are added. Constants go straight to the data file."""

    def __init__(self, data: BinaryIO) -> None:
        self._data = data
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        self._inputs: dict[str, onnx.ValueInfoProto] = {}
        self._outputs: list[str] = []

    def input(self, name: str, kind: int) -> str:
        self._inputs[name] = helper.make_tensor_value_info(name, kind, None)
        return name

    def output(self, value: str, name: str) -> None:
        self._nodes.append(helper.make_node("Identity", [value], [name]))
        self._outputs.append(name)

    def constant(self, array: NDArray[Any]) -> str:
        tensor = TensorProto(
            name=f"constant{len(self._constants)}",
            dims=array.shape,
            data_type=helper.np_dtype_to_tensor_dtype(array.dtype),
            data_location=TensorProto.EXTERNAL,
        )
        offset = self._data.seek(-self._data.tell() % PAGE, 1)
        array.tofile(self._data)
        for key, value in (("location", DATA), ("offset", offset), ("length", array.nbytes)):
            tensor.external_data.add(key=key, value=str(value))
        self._constants.append(tensor)
        return tensor.name

    def add(self, operator: str, *inputs: str, outputs: Sequence[str] = (), **attributes: Any) -> str:
        """Returns the node's first result. Any further ones are `outputs` of the graph."""
        result = f"value{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [result, *outputs], **attributes))
        self._outputs += outputs
        return result

    def model(self) -> onnx.ModelProto:
        outputs = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in self._outputs]
        graph = helper.make_graph(self._nodes, "decoder", [*self._inputs.values()], outputs, self._constants)
        operators = [helper.make_opsetid("", 23), helper.make_opsetid(RUNTIME, 1)]
        return helper.make_model(graph, opset_imports=operators, ir_version=11)


class _Decoder:
    """The tokens of all lanes pass through each matrix together, and part only to attend."""

    def __init__(self, graph: _Graph, architecture: Architecture, weights: Weights) -> None:
        self._graph = graph
        self._architecture = architecture
        self._weights = weights
        size = architecture.head_size
        speeds = architecture.rotation_base ** (-np.arange(0, size, 2) / size)
        angles = np.outer(np.arange(architecture.context), speeds)
        self._rotation = [graph.constant(wave(angles).astype(np.float32)) for wave in (np.cos, np.sin)]

    def layer(self, hidden: str, number: int) -> str:
        add, name = self._graph.add, f"model.layers.{number}"
        normal = self._normalised(hidden, f"{name}.input_layernorm")
        packed = self._linear(normal, *(f"{name}.self_attn.{part}_proj" for part in "qkv"))
        lanes = add("Concat", *(self._attention(packed, number, lane) for lane in range(LANES)), axis=1)
        hidden = add("Add", hidden, self._linear(self._rows(lanes, "used"), f"{name}.self_attn.o_proj"))
        normal = self._normalised(hidden, f"{name}.post_attention_layernorm")
        gate = self._linear(normal, f"{name}.mlp.gate_proj")
        gated = add(
            "Mul", add("Mul", gate, add("Sigmoid", gate)), self._linear(normal, f"{name}.mlp.up_proj")
        )
        return add("Add", hidden, self._linear(gated, f"{name}.mlp.down_proj"))

    def logits(self, hidden: str) -> str:
        head = "lm_head" if "lm_head.weight" in self._weights else "model.embed_tokens"
        return self._linear(self._normalised(self._rows(hidden, "wanted"), "model.norm"), head)

    def _rows(self, value: str, indices: str) -> str:
        return self._graph.add("Gather", value, self._graph.input(indices, TensorProto.INT32), axis=1)

    def _attention(self, packed: str, layer: int, lane: int) -> str:
        graph = self._graph
        caches = [cache_names(lane, 2 * layer + part) for part in (0, 1)]
        return graph.add(
            "GroupQueryAttention",
            self._rows(packed, f"rows{lane}"),
            "",
            "",
            *(graph.input(before, TensorProto.FLOAT) for before, _ in caches),
            graph.input(f"last{lane}", TensorProto.INT32),
            graph.input(f"length{lane}", TensorProto.INT32),
            *self._rotation,
            outputs=[after for _, after in caches],
            domain=RUNTIME,
            num_heads=self._architecture.num_attention_heads,
            kv_num_heads=self._architecture.num_key_value_heads,
            do_rotary=1,
        )

    def _normalised(self, value: str, name: str) -> str:
        scale = self._graph.constant(self._weights[f"{name}.weight"])
        return self._graph.add("RMSNormalization", value, scale, epsilon=self._architecture.rms_norm_eps)

    def _linear(self, value: str, *names: str) -> str:
        """The named layers side by side, as one product."""
        graph = self._graph
        matrix = np.concatenate([self._weights[f"{name}.weight"] for name in names])
        rows, columns = matrix.shape
        levels, scales = _quantised(matrix)
        product = graph.add(
            "MatMulNBits",
            value,
            graph.constant(levels),
            graph.constant(scales),
            domain=RUNTIME,
            N=rows,
            K=columns,
            bits=8,
            block_size=BLOCK,
            accuracy_level=EIGHT_BIT_ACTIVATIONS,
        )
        if f"{names[0]}.bias" not in self._weights:
            return product
        bias = np.concatenate([self._weights[f"{name}.bias"] for name in names])
        return graph.add("Add", product, graph.constant(bias))


def _quantised(matrix: Floats) -> tuple[NDArray[np.uint8], Floats]:
    """Levels around 128, and the scale of each block."""
    blocks = np.pad(matrix, ((0, 0), (0, -matrix.shape[1] % BLOCK))).reshape(len(matrix), -1, BLOCK)
    scales = np.maximum(np.abs(blocks).max(axis=2), 1e-20) / 127
    blocks /= scales[..., None]
    blocks += 128.5
    return blocks.astype(np.uint8), scales
