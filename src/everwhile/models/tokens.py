"""The length of a text in tokens, near enough for a budget, with no model's tokenizer."""


def estimate_tokens(text: str) -> int:
    """Four ASCII characters make a token, and any other character is about one."""
    other = 0 if text.isascii() else len(text) - len(text.encode("ascii", "ignore"))
    return (len(text) - other + 3) // 4 + other
