"""What a citizen remembers, and finding what bears on the moment."""

from everwhile.memory.embedders import (
    DEFAULT_EMBEDDER,
    EmbedderError,
    default_embedder,
    download_size,
    embedder,
)
from everwhile.memory.memories import Memories
from everwhile.memory.shapes import Embedder, Memory

__all__ = [
    "DEFAULT_EMBEDDER",
    "Embedder",
    "EmbedderError",
    "Memories",
    "Memory",
    "default_embedder",
    "download_size",
    "embedder",
]
