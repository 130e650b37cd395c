/** Reads the header of the classic, 64-bit offset and CDF-5 formats, as the NetCDF User's Guide gives it. */
import { MAX_ARRAYS, MAX_AXES, paddedText, tooManyArrays } from '../binary/arrayTree.ts';
import { numbersIn, type NumberType } from '../binary/numbers.ts';
import type { AttributeValue } from '../containers/attributes.ts';
import type { LocalFile } from '../containers/localFile.ts';
import { DataError, truncatedFile } from '../errors.ts';
import { reportProgress } from '../supervision.ts';

const MAX_HEADER_BYTES = 2 ** 23;
const FIRST_READ_BYTES = 2 ** 16;

const LIST_TAGS = { dimensions: 10, variables: 11, attributes: 12 };

export interface NetcdfType extends NumberType {
  isText?: boolean;
  /** The library writes this where the program wrote nothing. */
  fill?: number;
}

/** The types are numbered from 1. Those from the seventh on belong to CDF-5. */
const TYPES: NetcdfType[] = [
  { kind: 'int', size: 1 },
  { kind: 'uint', size: 1, isText: true },
  { kind: 'int', size: 2, fill: -32_767 },
  { kind: 'int', size: 4, fill: -2_147_483_647 },
  { kind: 'float', size: 4, fill: 15 * 2 ** 119 },
  { kind: 'float', size: 8, fill: 15 * 2 ** 119 },
  { kind: 'uint', size: 1 },
  { kind: 'uint', size: 2, fill: 2 ** 16 - 1 },
  { kind: 'uint', size: 4, fill: 2 ** 32 - 1 },
  { kind: 'int', size: 8, fill: 2 - 2 ** 63 },
  { kind: 'uint', size: 8, fill: 2 ** 64 - 2 },
];

export interface NetcdfDimension {
  name: string;
  /** The length is 0 for the dimension that counts the records. */
  length: number;
}

export interface Variable {
  name: string;
  dimensions: NetcdfDimension[];
  attributes: Record<string, AttributeValue>;
  type: NetcdfType;
  /** The position of the first value [bytes]. */
  begin: number;
}

export interface Header {
  /** The count is undefined if the writer streamed the file, and could not go back to fill it in. */
  recordCount?: number;
  attributes: Record<string, AttributeValue>;
  variables: Variable[];
}

export const padded = (length: number): number => 4 * Math.ceil(length / 4);

const damaged = (): DataError =>
  new DataError(
    'damaged_file',
    'The file is damaged: its NetCDF header cannot be read. Copy it again from its source.',
  );

class HeaderReader {
  readonly #file: LocalFile;
  readonly #countWidth: number;
  readonly #offsetWidth: number;
  #bytes: Buffer;
  #position = 0;

  constructor(file: LocalFile) {
    this.#file = file;
    this.#bytes = file.read(0, FIRST_READ_BYTES);
    const version = this.#take(4)[3];
    this.#countWidth = version === 5 ? 8 : 4;
    this.#offsetWidth = version === 1 ? 4 : 8;
  }

  read(): Header {
    const count = this.#number(this.#countWidth);
    const isStreamed = count === 2 ** (8 * this.#countWidth) - 1;
    const dimensions = this.#list('dimensions', () => ({
      name: this.#name(),
      length: this.#count(),
    }));
    const attributes = this.#attributes();
    const variables = this.#list('variables', () => this.#variable(dimensions));
    if (variables.some(({ begin }) => begin < this.#position)) throw damaged();
    return { recordCount: isStreamed ? undefined : count, attributes, variables };
  }

  #take(length: number): Buffer {
    const start = this.#position;
    this.#position += padded(length);
    if (this.#position > this.#file.size) throw truncatedFile();
    if (this.#position > MAX_HEADER_BYTES) {
      throw new DataError(
        'too_large',
        `The file's NetCDF header is larger than the limit of ${MAX_HEADER_BYTES / 2 ** 20} MiB.`,
      );
    }
    if (this.#position > this.#bytes.length) this.#bytes = this.#file.read(0, 2 * this.#position);
    return this.#bytes.subarray(start, start + length);
  }

  #number(width: number): number {
    const bytes = this.#take(width);
    return width === 4 ? bytes.readUInt32BE() : Number(bytes.readBigUInt64BE());
  }

  #count(): number {
    return this.#number(this.#countWidth);
  }

  #name(): string {
    return paddedText(this.#take(this.#count()));
  }

  #type(): NetcdfType {
    const type = TYPES[this.#number(4) - 1];
    if (!type) throw damaged();
    return type;
  }

  #list<T>(kind: keyof typeof LIST_TAGS, readItem: () => T): T[] {
    reportProgress();
    const tag = this.#number(4);
    const length = this.#count();
    if (length > 0 && tag !== LIST_TAGS[kind]) throw damaged();
    const items: T[] = [];
    while (items.length < length) {
      if (kind === 'variables' && items.length === MAX_ARRAYS) throw tooManyArrays();
      items.push(readItem());
    }
    return items;
  }

  #attributes(): Record<string, AttributeValue> {
    const entries = this.#list('attributes', (): [string, AttributeValue] => {
      const name = this.#name();
      const type = this.#type();
      const bytes = this.#take(this.#count() * type.size);
      return [name, type.isText ? [paddedText(bytes)] : numbersIn(bytes, type, false)];
    });
    return Object.fromEntries(entries);
  }

  #variable(known: NetcdfDimension[]): Variable {
    const name = this.#name();
    const rank = this.#count();
    if (rank > MAX_AXES) throw damaged();
    const dimensions = Array.from({ length: rank }, (_, axis) => {
      const dimension = known[this.#count()];
      if (!dimension || (dimension.length === 0 && axis > 0)) throw damaged();
      return dimension;
    });
    const attributes = this.#attributes();
    const type = this.#type();
    // The stated size is skipped, since it overflows at 4 GiB and follows from the shape.
    this.#count();
    return { name, dimensions, attributes, type, begin: this.#number(this.#offsetWidth) };
  }
}

export const readHeader = (file: LocalFile): Header => new HeaderReader(file).read();
