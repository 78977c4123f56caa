"""The filters of the file choosers. Rarer pictures, of which there are dozens of kinds, are among "All files"."""

_PICTURES = "*.png *.jpg *.jpeg *.tif *.tiff *.webp *.bmp *.gif"
_LAYOUTS, _DRAWINGS = "*.json *.jsonl *.jsonl.gz", "*.svg *.excalidraw *.drawio *.dxf *.uix"
_SETS, _ALL = "*.json *.xml *.txt *.yaml *.yml", "All files (*)"

PICTURE_PATTERNS = f"Pictures ({_PICTURES});;{_ALL}"
PATTERNS = ";;".join(
    [
        _ALL,
        f"Layout Studio ({_LAYOUTS})",
        "PDF (*.pdf)",
        f"Pictures ({_PICTURES})",
        f"Labelled sets ({_SETS})",
        f"Drawings ({_DRAWINGS})",
    ]
)
