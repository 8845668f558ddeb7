"""Opens an export with the library that its format belongs to, and prints what that finds as JSON.

usage: read_export.py FILE [TIME_CODE]
"""

import json
import sys
from pathlib import Path
from xml.etree import ElementTree


def rows_of(array):
    return [list(array.GetTuple(index)) for index in range(array.GetNumberOfTuples())]


def read_vtk(path):
    from vtkmodules.vtkFiltersCore import vtkMassProperties
    from vtkmodules.vtkIOPLY import vtkPLYReader
    from vtkmodules.vtkIOXML import vtkXMLGenericDataObjectReader

    reader = vtkPLYReader() if path.suffix == ".ply" else vtkXMLGenericDataObjectReader()
    reader.SetFileName(str(path))
    reader.Update()
    data = reader.GetOutput()
    arrays = [data.GetPointData().GetArray(index) for index in range(data.GetPointData().GetNumberOfArrays())]
    found = {array.GetName(): rows_of(array) for array in arrays}
    found["points"] = [data.GetPoint(index) for index in range(data.GetNumberOfPoints())]
    found["cells"] = data.GetNumberOfCells()
    if not path.suffix.endswith("vti") and data.GetNumberOfPolys() > 0:
        mass = vtkMassProperties()
        mass.SetInputData(data)
        found["volume"] = mass.GetVolume()
    return found


def read_series(path):
    return [[float(entry.get("timestep")), entry.get("file")] for entry in ElementTree.parse(path).iter("DataSet")]


def read_usd(path, time):
    from pxr import Usd, UsdGeom

    stage = Usd.Stage.Open(str(path))
    found = {
        "up": UsdGeom.GetStageUpAxis(stage),
        "metres": UsdGeom.GetStageMetersPerUnit(stage),
        "rate": stage.GetTimeCodesPerSecond(),
        "last": stage.GetEndTimeCode(),
    }
    for prim in stage.Traverse():
        shape = UsdGeom.PointBased(prim)
        if not shape:
            continue
        name = str(prim.GetPath().MakeRelativePath(stage.GetDefaultPrim().GetPath()))
        pose = shape.ComputeLocalToWorldTransform(time)
        found[name] = {
            "label": prim.GetMetadata("displayName"),
            "points": [list(pose.Transform(point)) for point in shape.GetPointsAttr().Get(time)],
            "velocity": [list(velocity) for velocity in shape.GetVelocitiesAttr().Get(time) or []],
        }
        if prim.IsA(UsdGeom.Points):
            found[name]["id"] = [[each] for each in UsdGeom.Points(prim).GetIdsAttr().Get(time)]
        else:
            found[name]["cells"] = UsdGeom.Mesh(prim).GetFaceCount(time)
    return found


def read_vdb(path):
    import pyopenvdb

    found = {}
    for grid in pyopenvdb.readAll(str(path))[0]:
        voxels = [(grid.transform.indexToWorld(voxel.min), voxel.value) for voxel in grid.citerOnValues()]
        found[grid.name] = [[*place, *(value if isinstance(value, tuple) else [value])] for place, value in voxels]
    return found


def main():
    path = Path(sys.argv[1])
    if path.suffix == ".usda":
        found = read_usd(path, float(sys.argv[2]))
    else:
        found = {".pvd": read_series, ".vdb": read_vdb}.get(path.suffix, read_vtk)(path)
    print(json.dumps(found))


main()
