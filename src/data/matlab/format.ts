/** The MAT-files that `save` writes by default and with `-v6` or `-v7`. Version 7.3 is HDF5. */
import type { Format } from '../containers/container.ts';
import type { LocalFile } from '../containers/localFile.ts';
import { ContainerError, DataError, truncatedFile } from '../errors.ts';
import { reportProgress } from '../supervision.ts';
import { ELEMENT_TYPE, elementAt, TAG_BYTES, unpacked, type Element } from './elements.ts';
import { MatlabVariables } from './variables.ts';

const HEADER_BYTES = 128;

/** The header ends with the version, 0x0100, and the letters MI, both in the writer's byte order. */
const isLittleEndian = (file: LocalFile): boolean => file.hasSignature('\0\x01IM', 124);
const isBigEndian = (file: LocalFile): boolean => file.hasSignature('\x01\0MI', 124);

const damaged = (): DataError =>
  new DataError(
    'damaged_file',
    'The file is damaged: its MATLAB variables cannot be read. Copy it again from its source.',
  );

function* elementsOf(file: LocalFile): Iterable<Element> {
  if (file.size < HEADER_BYTES) throw truncatedFile();
  if (!isLittleEndian(file) && !isBigEndian(file)) throw damaged();
  const stream = { littleEndian: isLittleEndian(file), structure: file, values: file };
  for (let at = HEADER_BYTES; at < file.size;) {
    reportProgress();
    if (at + TAG_BYTES > file.size) throw truncatedFile();
    const element = elementAt(stream, at);
    const isVariable = [ELEMENT_TYPE.matrix, ELEMENT_TYPE.compressed].includes(element.type);
    if (!isVariable || element.length === 0) throw damaged();
    if (element.position + element.length > file.size) throw truncatedFile();
    yield element;
    at = element.next;
  }
}

function openMatlab(file: LocalFile): MatlabVariables {
  const variables = new MatlabVariables();
  try {
    for (const element of elementsOf(file)) {
      const isCompressed = element.type === ELEMENT_TYPE.compressed;
      variables.addVariable(isCompressed ? unpacked(file, element) : element, isCompressed);
    }
  } catch (error) {
    // A variable whose very name is lost cannot be listed as damaged.
    throw error instanceof ContainerError ? damaged() : error;
  }
  return variables;
}

export const matlabFormat: Format = {
  name: 'MATLAB',
  matches: (file) =>
    isLittleEndian(file) || isBigEndian(file) || file.hasSignature('MATLAB 5.0 MAT'),
  open: openMatlab,
};

/** Version 4 has no signature, but starts with five small integers and then a variable's name. */
export function isMatlab4(file: LocalFile): boolean {
  const head = file.read(0, 100);
  if (head.length < 22) return false;
  return [false, true].some((isBig) => {
    const [type, , , imaginary, nameLength] = [0, 4, 8, 12, 16].map((at) =>
      isBig ? head.readUInt32BE(at) : head.readUInt32LE(at),
    );
    // The digits of the type give the byte order, a zero, the precision and the class.
    const isType = (isBig ? /^10[0-5][0-2]$/ : /^[0-5]?[0-2]$/).test(`${type}`);
    const name = head.toString('latin1', 20, Math.min(20 + nameLength, head.length));
    return isType && imaginary <= 1 && /^[a-z]\w*$/i.test(name.slice(0, -1)) && name.endsWith('\0');
  });
}
