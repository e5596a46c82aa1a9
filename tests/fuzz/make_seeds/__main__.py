"""Writes the seeds that are not plain text: python3 tests/fuzz/make_seeds. Needs Pillow, fontTools and zstd."""
from pathlib import Path

import documents
import editors
import fonts
import images

for module in (documents, editors, fonts, images):
    for name, content in module.seeds().items():
        path = Path(__file__).parent.parent / "seeds" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
