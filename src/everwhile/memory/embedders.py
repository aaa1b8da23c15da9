"""Finding an embedding model: in a folder, among earlier downloads or, with consent, on the hub."""

from pathlib import Path
from typing import NamedTuple

from everwhile.memory.shapes import Embedder

DEFAULT_EMBEDDER = "intfloat/e5-small-v2"
MULTILINGUAL_EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# Weights come as safetensors only, which cannot carry code.
NEEDED_FILES = ("config.json", "tokenizer.json", "model.safetensors")
SETTINGS_FILES = ("1_Pooling/config.json", "config_sentence_transformers.json")


class Known(NamedTuple):
    """What a model's own files do not say: its size, and what it was trained to see first."""

    size: int | None = None
    query_prefix: str = ""
    passage_prefix: str = ""


KNOWN = {
    DEFAULT_EMBEDDER: Known(134_000_000, "query: ", "passage: "),
    MULTILINGUAL_EMBEDDER: Known(480_000_000),
}


class EmbedderError(Exception):
    """A model could not be fetched or read. The message is for the user."""


def default_embedder(language: str) -> str:
    """The name of the model for a language tag such as `en` or `zh-CN`."""
    english = language.lower().replace("_", "-").partition("-")[0] == "en"
    return DEFAULT_EMBEDDER if english else MULTILINGUAL_EMBEDDER


def download_size(name: str = DEFAULT_EMBEDDER) -> int | None:
    """About how many bytes fetching one of the default models takes; None for any other."""
    return KNOWN.get(name, Known()).size


def embedder(
    name: str = DEFAULT_EMBEDDER, *, download: bool, cache: Path | None = None
) -> Embedder | None:
    """Loads the model in the folder `name`, or the one with that name on the Hugging Face hub.

    The network is used only if the model is not on this machine and `download` is true; if it is
    false, the result is None. Vectors are kept in the folder `cache`, which may be deleted.
    """
    # These take most of a second to import.
    from safetensors import SafetensorError

    from everwhile.memory.encoder import Encoder

    folder = Path(name).expanduser()
    if not folder.is_dir():
        if not (fetched := _from_hub(name, download)):
            return None
        folder = fetched
    if missing := _missing(folder):
        raise EmbedderError(f"The embedding model {name} has no {' or '.join(missing)}.")
    # A copy in a folder is known by the last part of its name.
    known = next((KNOWN[it] for it in KNOWN if Path(it).name == Path(name).name), Known())
    try:
        return Encoder(folder, known.query_prefix, known.passage_prefix, cache)
    except (OSError, ValueError, LookupError, SafetensorError) as error:
        raise EmbedderError(f"The embedding model {name} cannot be used: {error}") from error


def _from_hub(name: str, download: bool) -> Path | None:
    from httpx2 import HTTPError
    from huggingface_hub import snapshot_download, try_to_load_from_cache
    from huggingface_hub.errors import HFValidationError

    try:
        kept = try_to_load_from_cache(name, NEEDED_FILES[0])
    except HFValidationError as error:
        raise EmbedderError(f"{name} is neither a folder nor the name of a model.") from error
    if isinstance(kept, str) and not _missing(Path(kept).parent):
        return Path(kept).parent
    if not download:
        return None
    try:
        return Path(snapshot_download(name, allow_patterns=[*NEEDED_FILES, *SETTINGS_FILES]))
    except (OSError, HTTPError) as error:
        raise EmbedderError(f"The embedding model {name} could not be fetched: {error}") from error


def _missing(folder: Path) -> list[str]:
    return [name for name in NEEDED_FILES if not (folder / name).is_file()]
