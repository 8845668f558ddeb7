"""Prints the first fault that a JSON Schema finds in each TOML file.

usage: check_schema.py SCHEMA FILE...
"""

import json
import sys
import tomllib
from pathlib import Path

import jsonschema

schema = json.loads(Path(sys.argv[1]).read_text())
jsonschema.Draft7Validator.check_schema(schema)
for name in sys.argv[2:]:
    fault = next(jsonschema.Draft7Validator(schema).iter_errors(tomllib.loads(Path(name).read_text())), None)
    if fault:
        print(name, fault.message)
