"""What a citizen remembers, and finding what bears on the moment."""

from everwhile.memory.memories import Memories
from everwhile.memory.shapes import Embedder, Memory

__all__ = ["Embedder", "Memories", "Memory"]
