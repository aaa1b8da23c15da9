"""Download a SmolLM2 or SmolLM3 chat model and write it as a GGUF file, without PyTorch.

python -m tests.make_model HuggingFaceTB/SmolLM3-3B smollm3-3b.gguf --type Q4_0
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from huggingface_hub import snapshot_download

Quant = gguf.GGMLQuantizationType
FAMILIES = {  # model_type: (architecture, pre-tokenizer)
    "llama": (gguf.MODEL_ARCH.LLAMA, "smollm"),
    "smollm3": (gguf.MODEL_ARCH.SMOLLM3, "smaug-bpe"),
}


def read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def bf16_tensors(folder: Path) -> Iterator[tuple[str, np.ndarray]]:
    """Yield each tensor as float32; NumPy has no bfloat16, so widen the bits."""
    for path in sorted(folder.glob("*.safetensors")):
        raw = np.memmap(path, np.uint8, "r")
        body = 8 + int.from_bytes(raw[:8].tobytes(), "little")
        header = json.loads(raw[8:body].tobytes())
        header.pop("__metadata__", None)
        for name, entry in header.items():
            if entry["dtype"] != "BF16":
                raise SystemExit(f"{name} is {entry['dtype']}; only BF16 is handled")
            start, end = entry["data_offsets"]
            bits = np.asarray(raw[body + start : body + end]).view(np.uint16).astype(np.uint32)
            yield name, (bits << 16).view(np.float32).reshape(entry["shape"])


def interleave(weights: np.ndarray, heads: int) -> np.ndarray:
    """Reorder rows from Hugging Face's rotary layout to llama.cpp's."""
    halves = weights.reshape(heads, 2, weights.shape[0] // heads // 2, -1)
    return halves.swapaxes(1, 2).reshape(weights.shape)


def add_shape(out: gguf.GGUFWriter, config: Any) -> None:
    out.add_block_count(config["num_hidden_layers"])
    out.add_context_length(config["max_position_embeddings"])
    out.add_embedding_length(config["hidden_size"])
    out.add_feed_forward_length(config["intermediate_size"])
    out.add_head_count(config["num_attention_heads"])
    out.add_head_count_kv(config["num_key_value_heads"])
    out.add_rope_freq_base(config["rope_theta"])
    out.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    out.add_layer_norm_rms_eps(config["rms_norm_eps"])
    out.add_vocab_size(config["vocab_size"])


def add_tokenizer(out: gguf.GGUFWriter, folder: Path, config: Any, pre: str) -> None:
    tokenizer = read_json(folder / "tokenizer.json")
    tokens = [f"[PAD{index}]" for index in range(config["vocab_size"])]
    kinds = [gguf.TokenType.UNUSED] * len(tokens)
    for text, index in tokenizer["model"]["vocab"].items():
        tokens[index], kinds[index] = text, gguf.TokenType.NORMAL
    for added in tokenizer["added_tokens"]:
        kind = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
        tokens[added["id"]], kinds[added["id"]] = added["content"], kind
    merges = tokenizer["model"]["merges"]
    out.add_tokenizer_model("gpt2")
    out.add_tokenizer_pre(pre)
    out.add_token_list(tokens)
    out.add_token_types(kinds)
    out.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in merges])
    out.add_bos_token_id(config["bos_token_id"])
    out.add_eos_token_id(config["eos_token_id"])
    out.add_pad_token_id(config["pad_token_id"])
    out.add_add_bos_token(False)
    template = read_json(folder / "tokenizer_config.json").get("chat_template")
    out.add_chat_template(template or (folder / "chat_template.jinja").read_text(encoding="utf-8"))


def convert(folder: Path, target: Path, quant: Quant) -> None:
    config = read_json(folder / "config.json")
    architecture, pre = FAMILIES[config["model_type"]]
    out = gguf.GGUFWriter(target, gguf.MODEL_ARCH_NAMES[architecture])
    out.add_name(target.stem)
    out.add_file_type(gguf.LlamaFileType[f"MOSTLY_{quant.name}"])
    out.add_quantization_version(gguf.GGML_QUANT_VERSION)
    add_shape(out, config)
    add_tokenizer(out, folder, config, pre)
    names = gguf.get_tensor_name_map(architecture, config["num_hidden_layers"])
    for name, stored in bf16_tensors(folder):
        weights = stored
        if name.endswith("q_proj.weight"):
            weights = interleave(weights, config["num_attention_heads"])
        elif name.endswith("k_proj.weight"):
            weights = interleave(weights, config["num_key_value_heads"])
        kind = Quant.F32 if weights.ndim == 1 else Quant.Q8_0 if "embed" in name else quant
        packed = gguf.quants.quantize(weights, kind)
        out.add_tensor(names.get_name(name, try_suffixes=(".weight",)), packed, raw_dtype=kind)
    out.write_header_to_file()
    out.write_kv_data_to_file()
    out.write_tensors_to_file()
    out.close()


def make_model(repo: str, target: Path, quant: str = "Q8_0") -> None:
    folder = snapshot_download(repo, allow_patterns=["*.json", "*.jinja", "model*.safetensors"])
    unfinished = target.with_suffix(".part")
    convert(Path(folder), unfinished, Quant[quant])
    unfinished.replace(target)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repo")
    parser.add_argument("target", type=Path)
    parser.add_argument("--type", choices=("Q8_0", "Q4_0"), default="Q8_0")
    args = parser.parse_args()
    make_model(args.repo, args.target, args.type)


if __name__ == "__main__":
    main()
