import { crc32 as nodeCrc32 } from 'node:zlib';
import fc from 'fast-check';
import { unzipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { LocalFile } from '../../src/data/containers/localFile.ts';
import { ContainerError, DataError } from '../../src/data/errors.ts';
import { ZipArchive } from '../../src/data/zip/zipArchive.ts';
import { crc32, crc32c } from '../../src/model/zip/crc.ts';
import { contentPosition, readDirectory } from '../../src/model/zip/directory.ts';
import { zipParts } from '../../src/model/zip/write.ts';
import { scratchFile, zipOf } from '../support/shots.ts';

function open(bytes: Uint8Array): ZipArchive {
  const file = new LocalFile(scratchFile('a.zip', bytes));
  onTestFinished(() => file.close());
  return new ZipArchive(file);
}

const memberOf = (name: string, content: Uint8Array) => ({
  name,
  content,
  size: content.length,
  crc: crc32(content),
  modified: new Date(2020, 1, 2),
});

const TEXT = Buffer.from(Array.from({ length: 30_000 }, (_, i) => Math.sin(i)).join());

test('the checksums have their published check values, and continue over pieces', () => {
  const digits = Buffer.from('123456789');
  expect([crc32(digits), crc32c(digits)]).toEqual([0xcb_f4_39_26, 0xe3_06_92_83]);
  expect(crc32(TEXT.subarray(1000), crc32(TEXT.subarray(0, 1000)))).toBe(nodeCrc32(TEXT));
});

test.each([false, true])(
  'a member is read whole, in pieces or by its head (deflated: %s)',
  (deflated) => {
    const archive = open(zipOf({ 'a\\Ψ.txt': TEXT, empty: new Uint8Array() }, { deflated }));
    const member = archive.members.get('a/Ψ.txt')!;
    expect(archive.read(member).equals(TEXT)).toBe(true);
    expect(Buffer.concat([...archive.pieces(member)]).equals(TEXT)).toBe(true);
    expect(archive.head(member, 5000).equals(TEXT.subarray(0, 5000))).toBe(true);
    expect(archive.read(archive.members.get('empty')!)).toHaveLength(0);
  },
);

test('a member that is read in place ends where the next begins', () => {
  const archive = open(zipOf({ a: Buffer.from('first'), b: Buffer.from('second') }));
  expect(archive.inPlace(archive.members.get('a')!)!.read(2, 100).toString()).toBe('rst');
});

test.each([
  ['encryption', 8, 1, /encrypted/],
  ['bzip2', 10, 12, /compressed with bzip2/],
  ['a wrong checksum', 16, 0, /damaged/],
  ['more content than its size', 24, 0, /damaged/],
])('a member with %s says so', (_, field, value, message) => {
  const bytes = zipOf({ a: TEXT }, { deflated: true });
  bytes.writeUInt16LE(value, bytes.lastIndexOf('PK\x01\x02') + field);
  const archive = open(bytes);
  expect(() => archive.read(archive.members.get('a')!)).toThrow(message);
  expect(() => [...archive.pieces(archive.members.get('a')!)]).toThrow(message);
});

test('a damaged archive gives an error for the user or the right bytes', () => {
  const content = TEXT.subarray(0, 300);
  const damage = fc.tuple(fc.boolean(), fc.boolean(), fc.nat(), fc.nat(255));
  const property = fc.property(damage, ([deflated, isCut, at, byte]) => {
    const sound = zipOf({ a: content, b: content }, { deflated });
    const place = at % sound.length;
    let read: Buffer[] = [];
    try {
      const archive = open(isCut ? sound.subarray(0, place) : sound.with(place, byte));
      read = [...archive.members.values()].flatMap((member) => {
        archive.head(member, 100);
        return [Buffer.concat([...archive.pieces(member)]), archive.read(member)];
      });
    } catch (error) {
      if (!(error instanceof DataError || error instanceof ContainerError)) throw error;
    }
    expect(read.every((bytes) => bytes.equals(content))).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('another library reads what is written, also past 65,535 members', () => {
  const members = Array.from({ length: 66_000 }, (_, i) => memberOf(`Ψ/${i}`, Uint8Array.of(i)));
  for (const some of [members.slice(0, 3), members]) {
    const bytes = Buffer.concat(zipParts(some));
    const files = unzipSync(bytes);
    expect(Object.keys(files)).toHaveLength(some.length);
    expect(files['Ψ/2']).toEqual(Uint8Array.of(2));
    expect(open(bytes).members.size).toBe(some.length);
  }
});

test('a member of 5 GiB, and one that lies after it, are found again', () => {
  const size = 5 * 2 ** 30;
  const large = { ...memberOf('large', new Uint8Array()), size };
  const [header, ...rest] = zipParts([large, memberOf('after', Buffer.from('end'))]);
  const tail = Buffer.concat(rest);
  const tailAt = header.length + size;
  const source = {
    size: tailAt + tail.length,
    read(position: number, length: number) {
      const bytes = Buffer.alloc(length);
      if (position === 0) bytes.set(header.subarray(0, length));
      else tail.copy(bytes, Math.max(0, tailAt - position), Math.max(0, position - tailAt));
      return bytes;
    },
  };
  const members = readDirectory(source);
  expect(members.get('large')!.size).toBe(size);
  expect(contentPosition(source, members.get('large')!)).toBe(header.length);
  expect(source.read(contentPosition(source, members.get('after')!)!, 3).toString()).toBe('end');
});
