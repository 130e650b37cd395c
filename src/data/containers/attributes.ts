import { lazy } from '../memo.ts';

export type AttributeValue = string[] | Float64Array;

/** The attributes of one group or dataset, read on demand. Names match in any letter case. */
export class Attributes {
  readonly #namesByLowerCase: () => Map<string, string>;
  readonly #read: (name: string) => AttributeValue | undefined;

  constructor(list: () => string[], read: (name: string) => AttributeValue | undefined) {
    this.#namesByLowerCase = lazy(() => new Map(list().map((name) => [name.toLowerCase(), name])));
    this.#read = read;
  }

  get names(): string[] {
    return [...this.#namesByLowerCase().values()];
  }

  has(name: string): boolean {
    return this.#namesByLowerCase().has(name.toLowerCase());
  }

  #value(name: string): AttributeValue | undefined {
    const storedName = this.#namesByLowerCase().get(name.toLowerCase());
    return storedName === undefined ? undefined : this.#read(storedName);
  }

  texts(name: string): string[] | undefined {
    const value = this.#value(name);
    return Array.isArray(value) ? value.map((text) => text.trim()) : undefined;
  }

  /** Returns the text of the first of these attributes that holds exactly one text. */
  text(...names: string[]): string | undefined {
    for (const name of names) {
      const texts = this.texts(name);
      if (texts?.length === 1) return texts[0];
    }
    return undefined;
  }

  /** Returns the numbers of an attribute. One number that was written as text counts too. */
  numbers(name: string): Float64Array | undefined {
    const value = this.#value(name);
    if (!Array.isArray(value)) return value;
    const text = value.length === 1 ? value[0].trim() : '';
    return text && Number.isFinite(Number(text)) ? Float64Array.of(Number(text)) : undefined;
  }
}
