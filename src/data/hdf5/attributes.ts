import {
  decodeNumbers,
  decodeReference,
  decodeSequences,
  decodeTexts,
  hasVariableLength,
  isNumeric,
  packed,
  typeClass,
} from './decode.ts';
import { guarded, hdf5, LibraryError, withMemory, type Metadata } from './library.ts';

const mostAttributeBytes = 2 ** 23;

/** The attributes of one object, read on demand. Names match in any letter case. */
export class Attributes {
  readonly #file: bigint;
  readonly #path: string;
  #names: Map<string, string> | undefined;

  constructor(file: bigint, path: string) {
    this.#file = file;
    this.#path = path;
  }

  get #byLowerCase(): Map<string, string> {
    this.#names ??= new Map(
      guarded(() => hdf5.get_attribute_names(this.#file, this.#path)).map((name) => [
        name.toLowerCase(),
        name,
      ]),
    );
    return this.#names;
  }

  get names(): string[] {
    return [...this.#byLowerCase.values()];
  }

  has(name: string): boolean {
    return this.#byLowerCase.has(name.toLowerCase());
  }

  #read<T>(
    wanted: string,
    suits: (type: Metadata) => boolean,
    decode: (address: number, type: Metadata) => T,
  ): T | undefined {
    const name = this.#byLowerCase.get(wanted.toLowerCase());
    if (name === undefined) return undefined;
    const type = guarded(() => hdf5.get_attribute_metadata(this.#file, this.#path, name));
    const bytes = type.size * type.total_size;
    if (!suits(type) || bytes === 0) return undefined;
    if (bytes > mostAttributeBytes) throw new LibraryError('oversized attribute');
    return withMemory(bytes, (address) => {
      const target = [this.#file, this.#path, name, BigInt(address)] as const;
      guarded(() => hdf5.get_attribute_data(...target));
      const value = decode(address, type);
      if (hasVariableLength(type)) guarded(() => hdf5.reclaim_vlen_memory(...target));
      return value;
    });
  }

  texts(name: string): string[] | undefined {
    return this.#read(
      name,
      ({ type }) => type === typeClass.text,
      (address, type) => decodeTexts(address, type, type.total_size).map((text) => text.trim()),
    );
  }

  /** The first of these attributes that holds one text. */
  text(...names: string[]): string | undefined {
    for (const name of names) {
      const texts = this.texts(name);
      if (texts?.length === 1) return texts[0];
    }
    return undefined;
  }

  /** A number that was written as text counts too. */
  numbers(name: string): Float64Array | undefined {
    const numbers = this.#read(name, isNumeric, (address, type) => {
      const values = new Float64Array(type.total_size);
      decodeNumbers(address, packed(type), values);
      return values;
    });
    if (numbers) return numbers;
    const text = this.text(name);
    return text && Number.isFinite(Number(text)) ? Float64Array.of(Number(text)) : undefined;
  }

  /** For each axis, references to the dimension scales attached to it. */
  scaleReferences(): Uint8Array[][] | undefined {
    return this.#read(
      'DIMENSION_LIST',
      (type) => type.vlen_type?.ref_type === 'object',
      (address, type) =>
        decodeSequences(address, type.total_size).map(([length, at]) =>
          Array.from({ length }, (_, i) => decodeReference(at + i * hdf5.SIZEOF_OBJ_REF)),
        ),
    );
  }
}
