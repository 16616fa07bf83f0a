// Protobuf decoding that loses nothing. A record could misreport whatever was lost.

import { type DescMessage, fromBinary, type MessageShape } from "@bufbuild/protobuf";
import { BinaryReader, configureTextEncoding, getTextEncoding } from "@bufbuild/protobuf/wire";
import { AnnexSchema } from "../gen/kozyr/v1/log_pb.js";
import { Fault } from "./fault.js";

// The library's own decoder drops a leading U+FEFF, which would make two players' ids into one.
const exact = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
const decodeUtf8 = (bytes: Uint8Array) => exact.decode(bytes);

export function decode<Schema extends DescMessage>(
  schema: Schema,
  bytes: Uint8Array,
  name: string,
): MessageShape<Schema> {
  const usual = getTextEncoding();
  configureTextEncoding({ ...usual, decodeUtf8 });
  try {
    return fromBinary(schema, bytes);
  } catch {
    throw new Fault(`${name} cannot be read as ${schema.typeName}`);
  } finally {
    configureTextEncoding(usual);
  }
}

/** The library keeps a map in a plain object, which drops a label named `__proto__`. */
export function labelsOf(annex: Uint8Array): Record<string, string> {
  decode(AnnexSchema, annex, "The annex");
  const pairs = fieldsOf(annex, AnnexSchema.field.labels.number).map((pair) =>
    [1, 2].map((part) => exact.decode(fieldsOf(pair, part).at(-1))),
  );
  return Object.fromEntries(pairs);
}

function fieldsOf(message: Uint8Array, wanted: number): Uint8Array[] {
  const reader = new BinaryReader(message);
  const found = [];
  while (reader.pos < reader.len) {
    const [number, wireType] = reader.tag();
    if (number === wanted) found.push(reader.bytes());
    else reader.skip(wireType, number);
  }
  return found;
}
