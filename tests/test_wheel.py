import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_the_wheel_holds_every_source_and_data_file(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        packed = set(wheel.namelist())
    source = ROOT / "src"
    files = [it for it in source.rglob("*.*") if it.is_file() and it.suffix != ".pyc"]
    wanted = {it.relative_to(source).as_posix() for it in files}
    assert "everwhile/web/play/mods/tiles.js" in wanted
    assert "everwhile/worlds/disremembered/city.yaml" in wanted
    assert wanted <= packed
