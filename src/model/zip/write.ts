/** Lays out an uncompressed zip archive around contents that it never reads. */
import { LENGTHS, SEE_ZIP64, SIGNATURES, ZIP64_FIELD } from './directory.ts';

export interface NewMember<Content> {
  name: string;
  size: number;
  crc: number;
  modified: Date;
  content: Content;
}

type Bytes = Uint8Array<ArrayBuffer>;
/** A field is a little-endian number with its width [bytes], or bytes as they are. */
type Field = [width: 2 | 4 | 8, value: number] | Uint8Array;

/** Version 4.5 of the format brought zip64. */
const VERSION = 45;
const NAME_IS_UTF8 = 1 << 11;
const MAX_SHORT_COUNT = 0xffff;

function record(fields: Field[]): Bytes {
  const widths = fields.map((field) => (Array.isArray(field) ? field[0] : field.length));
  const bytes = new Uint8Array(widths.reduce((sum, width) => sum + width, 0));
  const view = new DataView(bytes.buffer);
  let at = 0;
  fields.forEach((field, index) => {
    if (!Array.isArray(field)) bytes.set(field, at);
    else if (field[0] === 2) view.setUint16(at, field[1], true);
    else if (field[0] === 4) view.setUint32(at, field[1], true);
    else view.setBigUint64(at, BigInt(field[1]), true);
    at += widths[index];
  });
  return bytes;
}

/** MS-DOS counts years from 1980, and seconds in twos. */
function dosTimeAndDate(time: Date): Field[] {
  const year = Math.max(0, time.getFullYear() - 1980);
  return [
    [2, (time.getHours() << 11) | (time.getMinutes() << 5) | (time.getSeconds() >> 1)],
    [2, (year << 9) | ((time.getMonth() + 1) << 5) | time.getDate()],
  ];
}

const short = (value: number): Field => [4, Math.min(value, SEE_ZIP64)];

/** Returns the extra field that holds those of the values that `short` cannot. */
function zip64Field(values: number[]): Bytes {
  const long = values.filter((value) => value >= SEE_ZIP64).map((value): Field => [8, value]);
  return record(long.length === 0 ? [] : [[2, ZIP64_FIELD], [2, 8 * long.length], ...long]);
}

/** Returns the header that precedes a member's content, and its entry in the list at the end. */
function recordsOf(member: NewMember<unknown>, position: number): { header: Bytes; entry: Bytes } {
  const { size } = member;
  const name = new TextEncoder().encode(member.name);
  const shared: Field[] = [
    [2, VERSION],
    [2, NAME_IS_UTF8],
    [2, 0],
    ...dosTimeAndDate(member.modified),
    [4, member.crc],
    short(size),
    short(size),
    [2, name.length],
  ];
  const headerExtra = zip64Field([size, size]);
  const entryExtra = zip64Field([size, size, position]);
  const noCommentDiskOrAttributes = new Uint8Array(10);
  return {
    header: record([[4, SIGNATURES.header], ...shared, [2, headerExtra.length], name, headerExtra]),
    entry: record([
      [4, SIGNATURES.entry],
      [2, VERSION],
      ...shared,
      [2, entryExtra.length],
      noCommentDiskOrAttributes,
      short(position),
      name,
      entryExtra,
    ]),
  };
}

function endRecords(count: number, position: number, length: number): Bytes {
  const end64: Field[] = [
    [4, SIGNATURES.end64],
    // The record's length leaves out the signature and this field.
    [8, LENGTHS.end64 - 12],
    [2, VERSION],
    [2, VERSION],
    [8, 0],
    [8, count],
    [8, count],
    [8, length],
    [8, position],
    [4, SIGNATURES.locator64],
    [4, 0],
    [8, position + length],
    [4, 1],
  ];
  const shortCount: Field = [2, Math.min(count, MAX_SHORT_COUNT)];
  return record([
    ...(count >= MAX_SHORT_COUNT || position >= SEE_ZIP64 ? end64 : []),
    [4, SIGNATURES.end],
    [4, 0],
    shortCount,
    shortCount,
    short(length),
    short(position),
    [2, 0],
  ]);
}

/** Returns the parts that make the archive when they are joined, as a `Blob` joins them. */
export function zipParts<Content>(members: NewMember<Content>[]): (Bytes | Content)[] {
  const parts: (Bytes | Content)[] = [];
  const entries: Bytes[] = [];
  let position = 0;
  for (const member of members) {
    const { header, entry } = recordsOf(member, position);
    parts.push(header, member.content);
    entries.push(entry);
    position += header.length + member.size;
  }
  const directory = record(entries);
  return [...parts, directory, endRecords(members.length, position, directory.length)];
}
