"""Write docs/reference/api.md from the proto files, or with --check say whether it is fresh."""

import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path

from google.protobuf.descriptor_pb2 import (
    DescriptorProto,
    EnumDescriptorProto,
    FieldDescriptorProto,
    FileDescriptorProto,
    FileDescriptorSet,
)

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs/reference/api.md"
INTRODUCTION = """# API reference

Generated from [`proto/kozyr/v1`](../../proto/kozyr/v1) by `make generate`. Start with the
[API guide](../guides/api.md).
"""

# A place in a file's descriptor is a path of field numbers and indexes.
Place = tuple[int, ...]


def link(type_name: str) -> str:
    if not type_name.startswith(".kozyr.v1."):
        return type_name.rpartition(".")[2]
    name = type_name.removeprefix(".kozyr.v1.")
    return f"[{name}](#{name.replace('.', '').lower()})"


class FilePage:
    def __init__(self, file: FileDescriptorProto) -> None:
        self._file = file
        self._comments = {
            tuple(found.path): " ".join(found.leading_comments.split()).replace("|", "\\|")
            for found in file.source_code_info.location
        }

    def lines(self) -> Iterator[str]:
        yield f"\n## {Path(self._file.name).name}"
        for index, service in enumerate(self._file.service):
            yield from self._heading(service.name, (6, index), "call", "request", "answer")
            for number, rpc in enumerate(service.method):
                request = "stream " * rpc.client_streaming + link(rpc.input_type)
                answer = "stream " * rpc.server_streaming + link(rpc.output_type)
                yield self._row((6, index, 2, number), f"`{rpc.name}`", request, answer)
        for index, message in enumerate(self._file.message_type):
            yield from self._message(message.name, message, (4, index))
        for index, enum in enumerate(self._file.enum_type):
            yield from self._enum(enum.name, enum, (5, index))

    def _heading(self, name: str, place: Place, *columns: str) -> Iterator[str]:
        yield f"\n### {name}\n\n{self._comments[place]}"
        if columns:
            yield f"\n| {' | '.join(columns)} | meaning |\n|{' --- |' * (len(columns) + 1)}"

    def _row(self, place: Place, *cells: str) -> str:
        return f"| {' | '.join(cells)} | {self._comments[place]} |"

    def _message(self, name: str, message: DescriptorProto, place: Place) -> Iterator[str]:
        yield from self._heading(name, place, *(("field", "type") if message.field else ()))
        for index, field in enumerate(message.field):
            yield self._row((*place, 2, index), f"`{field.name}`", _type(message, field))
        for index, nested in enumerate(message.nested_type):
            if not nested.options.map_entry:
                yield from self._message(f"{name}.{nested.name}", nested, (*place, 3, index))
        for index, enum in enumerate(message.enum_type):
            yield from self._enum(f"{name}.{enum.name}", enum, (*place, 4, index))

    def _enum(self, name: str, enum: EnumDescriptorProto, place: Place) -> Iterator[str]:
        yield from self._heading(name, place, "value", "number")
        for index, value in enumerate(enum.value):
            yield self._row((*place, 2, index), f"`{value.name}`", str(value.number))


def _type(message: DescriptorProto, field: FieldDescriptorProto) -> str:
    for nested in message.nested_type:
        if nested.options.map_entry and field.type_name.endswith(f".{nested.name}"):
            return "map of {} to {}".format(*(_type(nested, part) for part in nested.field))
    scalar = FieldDescriptorProto.Type.Name(field.type).removeprefix("TYPE_").lower()
    name = link(field.type_name) or scalar
    if field.proto3_optional:
        return f"optional {name}"
    if field.HasField("oneof_index"):
        return f"{name}, in the oneof `{message.oneof_decl[field.oneof_index].name}`"
    return f"repeated {name}" if field.label == field.LABEL_REPEATED else name


def main() -> None:
    buf = Path(sysconfig.get_path("scripts"), "buf")
    build = [str(buf), "build", "--exclude-imports", "--as-file-descriptor-set", "--output", "-"]
    image = subprocess.run(build, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
    files = sorted(FileDescriptorSet.FromString(image).file, key=lambda f: (not f.service, f.name))
    page = INTRODUCTION + "".join(f"{line}\n" for file in files for line in FilePage(file).lines())
    if "--check" not in sys.argv:
        PAGE.write_text(page, encoding="utf-8")
    elif PAGE.read_text(encoding="utf-8") != page:
        sys.exit("docs/reference/api.md is stale. Run: make generate")


if __name__ == "__main__":
    main()
