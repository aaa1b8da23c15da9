"""JSON from outside."""

from typing import Any, TypeVar, overload

import msgspec

from everwhile.kernel.problems import Problem

T = TypeVar("T")


@overload
def parse_json(raw: str | bytes) -> Any: ...
@overload
def parse_json(raw: str | bytes, shape: type[T]) -> T: ...
def parse_json(raw: str | bytes, shape: Any = Any) -> Any:
    try:
        text = raw if isinstance(raw, str) else raw.decode("utf-8-sig")
        return msgspec.json.decode(text, type=shape)
    except msgspec.ValidationError as error:
        raise Problem("bad_shape", f"{error}.") from None
    except msgspec.DecodeError as error:
        raise Problem("bad_json", f"{error}.") from None
    except UnicodeError:
        raise Problem("bad_encoding", "That is not valid UTF-8.") from None
    except RecursionError:
        raise Problem("too_nested", "That JSON is nested too deeply.") from None
