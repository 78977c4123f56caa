"""Reading and writing DXF."""
