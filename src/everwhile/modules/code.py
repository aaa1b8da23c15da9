"""A module's source, as it is hashed, stored and sent: Python files, or a compiled component."""

import hashlib
import re
import tokenize
from collections.abc import Callable
from pathlib import Path

import msgspec
from msgspec import Struct

from everwhile.kernel.problems import DefinitionError

BUNDLED = "everwhile.worlds."
MAX_SOURCE_LENGTH = 2**20
MAX_COMPONENT_BYTES = 32 * 2**20
# It never backtracks: a stranger's file is searched with every other thread waiting.
_IMPORTS = re.compile(
    r"(?:^|[:;])[ \t]*+(?:from|import)\b(?:\((?:#.*+|[^)#]++)*+|\\\n|[^\n#])*+", re.MULTILINE
)


class Code(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    main: str  # the name to import
    files: dict[str, str] = {}  # by their paths in the author's folder
    wasm: bytes | None = None

    def __post_init__(self) -> None:
        if not all(re.fullmatch(r"[\w./ -]{1,200}", it) for it in (self.main, *self.files)):
            raise DefinitionError("A module's files are named with letters, digits, _ and -.")
        if sum(map(len, self.files.values())) > MAX_SOURCE_LENGTH:
            raise DefinitionError(f"{self.label} has over {MAX_SOURCE_LENGTH:,} characters.")
        if len(self.wasm or b"") > MAX_COMPONENT_BYTES:
            raise DefinitionError(f"{self.label} is over {MAX_COMPONENT_BYTES:,} bytes.")

    @property
    def bundled(self) -> bool:
        return self.main.startswith(BUNDLED) and not self.files and self.wasm is None

    @property
    def label(self) -> str:
        if self.wasm is not None:
            return f"{self.main}.wasm"
        path = f"{self.main.replace('.', '/')}.py"
        return path if path in self.files else self.main.removeprefix(BUNDLED)

    def digest(self) -> str:
        """SHA-256: of the component, of the one file, or else of all of them as JSON."""
        if self.wasm is not None:
            return hashlib.sha256(self.wasm).hexdigest()
        if [*self.files] == [self.label]:
            return hashlib.sha256(self.files[self.label].encode()).hexdigest()
        return hashlib.sha256(msgspec.json.encode(self, order="deterministic")).hexdigest()


def read_code(path: Path, admit: Callable[[Path], None] = lambda _: None) -> Code:
    """A `.wasm` file; or a `.py` file or a package, with those beside it that it imports.

    `admit` may refuse each file before it is read.
    """
    try:
        if path.suffix == ".wasm":
            admit(path)
            return Code(path.stem, wasm=path.read_bytes())
        if path.suffix != ".py" and not (path / "__init__.py").is_file():
            raise DefinitionError(f"{path} is not a .py file, a package or a .wasm component.")
        if "." in path.stem:
            raise DefinitionError(f"Rename {path}: Python cannot import a name with a dot in it.")
        return Code(path.stem, dict(sorted(_with_imports(path, admit).items())))
    except OSError as error:
        raise DefinitionError(f"Cannot read {error.filename}: {error.strerror}.") from None


def _with_imports(main: Path, admit: Callable[[Path], None]) -> dict[str, str]:
    folder, files = main.parent, {}
    beside = {it.name.removesuffix(".py") for it in folder.iterdir()} - {"everwhile"}
    waiting = _package(main) if main.is_dir() else [main]
    while waiting:
        name = (path := waiting.pop()).relative_to(folder).as_posix()
        if name in files:
            continue
        admit(path)
        try:
            with tokenize.open(path) as file:
                files[name] = text = file.read()
        except (SyntaxError, UnicodeDecodeError):
            raise DefinitionError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
        # Every word of an import is tried, because the host must not parse an untrusted file.
        for word in beside.intersection(re.findall(r"\w+", " ".join(_IMPORTS.findall(text)))):
            beside.remove(word)
            waiting += [*folder.glob(f"{word}.py"), *_package(folder / word)]
    return files


def _package(path: Path) -> list[Path]:
    """Without hidden files, such as an editor's locks and checkpoints."""
    found = path.rglob("*.py")
    return [it for it in found if "/." not in f"/{it.relative_to(path).as_posix()}"]
