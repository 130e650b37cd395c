/** A container for a format that lists everything in a file when it opens it. */
import { posix } from 'node:path';
import { ContainerError } from '../errors.ts';
import { sliceOf } from '../slabs.ts';
import type { AttributeValue } from './attributes.ts';
import { Container, type Dimension, type Entry, type StoredArray } from './container.ts';

/** An attribute that is undefined is left out. */
export type GivenAttributes = Record<string, AttributeValue | string | number | undefined>;

interface TreeNode {
  attributes: Map<string, AttributeValue>;
  /** Only a group has children, and only a dataset has an array. */
  children?: Set<string>;
  array?: StoredArray;
  texts?: string[];
}

/** A name in a path cannot hold a slash, so it gets the division slash, which looks the same. */
export function asPathName(name: string): string {
  return /^\.{0,2}$/.test(name) ? `_${name}` : name.replaceAll('/', '∕');
}

export function arrayInMemory(
  values: ArrayLike<number>,
  shape: number[] = [values.length],
  dimensions?: Dimension[],
): StoredArray {
  const stored = values instanceof Float64Array ? values : Float64Array.from(values);
  return {
    shape,
    type: 'float64',
    read: (slab) => sliceOf(stored, shape, slab),
    dimensions: dimensions && (() => dimensions),
  };
}

/** Returns an array that is listed, but cannot be read. The problem is a clause that users see. */
export function unreadableArray(type: string, problem: string, shape: number[] = []): StoredArray {
  return {
    shape,
    type,
    problem,
    read() {
      throw new ContainerError(problem);
    },
  };
}

function attributeValue(value: AttributeValue | string | number): AttributeValue {
  if (typeof value === 'number') return Float64Array.of(value);
  return typeof value === 'string' ? [value] : value;
}

/** The format adds each dataset by its path. The groups above it are made as they are needed. */
export class TreeContainer extends Container {
  readonly #nodes = new Map<string, TreeNode>([
    ['/', { attributes: new Map(), children: new Set() }],
  ]);

  /** Makes the group if it is new, and adds to its attributes. */
  addGroup(path: string, attributes: GivenAttributes = {}): void {
    this.#add(path, { children: this.#nodes.get(path)?.children ?? new Set() }, attributes);
  }

  /** The array may read its values from the file only when it is asked for them. */
  addArray(path: string, array: StoredArray, attributes: GivenAttributes = {}): void {
    this.#add(path, { array }, attributes);
  }

  addTexts(path: string, texts: string[], attributes: GivenAttributes = {}): void {
    const shape = texts.length === 1 ? [] : [texts.length];
    const array = unreadableArray('text', 'it holds text, not numbers', shape);
    this.#add(path, { array, texts: texts.map((text) => text.trim()) }, attributes);
  }

  #add(path: string, content: Omit<TreeNode, 'attributes'>, given: GivenAttributes): void {
    const attributes = this.#nodes.get(path)?.attributes ?? new Map<string, AttributeValue>();
    for (const [name, value] of Object.entries(given)) {
      if (value !== undefined) attributes.set(name, attributeValue(value));
    }
    this.#nodes.set(path, { ...content, attributes });
    if (path === '/') return;
    const parent = posix.dirname(path);
    if (!this.#nodes.has(parent)) this.addGroup(parent);
    this.#nodes.get(parent)!.children?.add(posix.basename(path));
  }

  entry(path: string): Entry | undefined {
    const node = this.#nodes.get(path);
    return node && { kind: node.array ? 'dataset' : 'group' };
  }

  children(group: string): ReadonlySet<string> {
    return this.#nodes.get(group)?.children ?? new Set();
  }

  paths(): string[] {
    return [...this.#nodes.keys()].slice(1);
  }

  array(dataset: string): StoredArray {
    return this.#nodes.get(dataset)!.array!;
  }

  texts(path: string): string[] | undefined {
    return this.#nodes.get(path)?.texts;
  }

  protected attributeNames(path: string): string[] {
    return [...(this.#nodes.get(path)?.attributes.keys() ?? [])];
  }

  protected attribute(path: string, name: string): AttributeValue | undefined {
    return this.#nodes.get(path)?.attributes.get(name);
  }
}
