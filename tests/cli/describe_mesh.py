"""Reads VTK and PLY files with meshio, and prints a line of JSON about each."""

import importlib
import json
import sys
from collections import Counter
from typing import Any

WALL = 1


def describe_fields(mesh: Any) -> dict[str, object]:
    """The mass, and its moment about the floor."""
    fields = mesh.point_data
    mass = (fields["material"].ravel() > WALL).astype(float)
    if "amount" in fields:
        mass *= fields["amount"].ravel()
    return {"fields": sorted(fields), "mass": mass.sum(), "moment": mass @ mesh.points[:, 1]}


def describe_surface(mesh: Any) -> dict[str, object]:
    """The volume is positive only if the faces point outward."""
    triangles = mesh.cells_dict["triangle"].tolist()
    points = mesh.points.tolist()
    edges = Counter((face[i - 1], face[i]) for face in triangles for i in range(3))
    closed = all(count == 1 == edges[end, start] for (start, end), count in edges.items())
    volume = 0.0
    for a, b, c in ([points[corner] for corner in face] for face in triangles):
        volume += sum(a[i] * (b[i - 2] * c[i - 1] - b[i - 1] * c[i - 2]) for i in range(3)) / 6
    return {"closed": closed, "volume": volume}


def main() -> None:
    meshio = importlib.import_module("meshio")
    for path in sys.argv[1:]:
        describe = describe_surface if path.endswith(".ply") else describe_fields
        print(json.dumps({"path": path, **describe(meshio.read(path))}))


if __name__ == "__main__":
    main()
