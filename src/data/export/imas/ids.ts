/**
 * Stores one IDS by the IMAS conventions for netCDF. A path is the Dictionary's, with `[]` after
 * each array of structures, and each such array becomes a leading dimension.
 */
import manifest from '#package.json' with { type: 'json' };
import { SOFTWARE } from '../../output/contents.ts';
import {
  INTEGER_FILL,
  type NetcdfFile,
  type NetcdfGroup,
  type Values,
  type Variable,
} from '../../output/netcdfFile.ts';
import { product, stridesOf } from '../../slabs.ts';
import { cannotExport } from '../refusals.ts';

export const DICTIONARY_VERSION = '4.0.0';
/** This stands in the place of a unit for a node that holds integers. */
export const INTEGER = 'integer';
export const TEXT = 'text';

/** Values nest as the arrays of their path do, and members may differ in length. */
export type Nested = number | string | readonly Nested[];

/** A node has the Dictionary's unit, and a coordinate for each axis of its own. */
export type Node = [path: string, unit: string, ...coordinates: string[]];

const MAX_PADDED_VALUES = 2 ** 22;
const HOMOGENEOUS_TIME = 1;
const NO_TIME = 2;
const SPARSE = 'Sparse data: members differ in length, and the rest is the fill value.';
/** These arrays of structures have a member for each time. */
const SLICES = ['time_slice[]', 'profiles_1d[]'];

const nameOf = (path: string): string => path.replaceAll('[]', '').replaceAll('/', '.');

const dimensionOf = (path: string): string =>
  path === 'time' || SLICES.includes(path) ? 'time' : `${nameOf(path)}:i`;

const arraysIn = (path: string): string[] =>
  [...path.matchAll(/\[\]/g)].map(({ index }) => path.slice(0, index + 2));

const membersAt = (values: Nested, depth: number): Nested[] =>
  depth === 0 ? [values] : (values as Nested[]).flatMap((member) => membersAt(member, depth - 1));

const lengthsAt = (values: Nested, depth: number): Nested =>
  depth === 0
    ? (values as Nested[]).length
    : (values as Nested[]).map((member) => lengthsAt(member, depth - 1));

function padded(values: Nested, shape: number[], unit: string, integerFill = INTEGER_FILL): Values {
  const size = product(shape);
  if (size > MAX_PADDED_VALUES) throw cannotExport('The machine has too many parts to export.');
  const fill = { [TEXT]: '', [INTEGER]: integerFill }[unit] ?? NaN;
  const flat = Array.from({ length: size }, (): Nested => fill);
  const strides = stridesOf(shape);
  function place(part: Nested, axis: number, at: number): void {
    if (axis === shape.length) flat[at] = part;
    else (part as Nested[]).forEach((member, k) => place(member, axis + 1, at + k * strides[axis]));
  }
  place(values, 0, 0);
  if (unit === TEXT) return flat.map(String);
  return unit === INTEGER ? Int32Array.from(flat, Number) : Float64Array.from(flat, Number);
}

export class Ids {
  readonly #group: NetcdfGroup;
  readonly #arrays = new Set<string>();

  /** An IDS without `times` describes the machine alone. */
  constructor(file: NetcdfFile, name: string, comment: string, times?: Float64Array) {
    this.#group = file.group(name, '0');
    if (times) this.#group.coordinate('time', times, 's');
    this.put(['ids_properties/homogeneous_time', INTEGER], times ? HOMOGENEOUS_TIME : NO_TIME);
    const texts = {
      'ids_properties/comment': comment,
      'ids_properties/version_put/data_dictionary': DICTIONARY_VERSION,
      'ids_properties/version_put/access_layer': 'N/A',
      'ids_properties/version_put/access_layer_language': `${SOFTWARE} ${manifest.version}`,
      'code/name': SOFTWARE,
    };
    for (const [path, text] of Object.entries(texts)) this.put([path, TEXT], text);
  }

  /** Writes a node whose values are at hand. One without any values is left out. */
  put(node: Node, values: Nested): void {
    const variable = this.#variable(node);
    const lengths = variable.dimensions.map((_, depth) =>
      membersAt(values, depth).map((member) => (member as Nested[]).length),
    );
    const shape = lengths.map((all) => all.reduce((a, b) => Math.max(a, b), 0));
    if (shape.includes(0)) return;
    variable.dimensions.forEach((name, axis) => this.#group.dimension(name, shape[axis]));
    const isUneven = lengths.map((all, axis) => all.some((length) => length < shape[axis]));
    const writeLengths = (name: string, depth: number): void => {
      this.#group.dimension('1D', 1);
      const dimensions = [...variable.dimensions.slice(0, depth), '1D'];
      this.#group.write(
        { name: `${name}:shape`, dimensions, attributes: {} },
        padded(lengthsAt(values, depth), shape.slice(0, depth), INTEGER, 0),
      );
    };
    const arrays = arraysIn(node[0]);
    arrays.forEach((array, depth) => {
      if (this.#declare(array, node[1], isUneven[depth]) && isUneven[depth]) {
        writeLengths(nameOf(array), depth);
      }
    });
    if (isUneven.includes(true)) {
      variable.attributes.sparse = SPARSE;
      if (shape.length > arrays.length) writeLengths(variable.name, arrays.length);
    }
    this.#group.write(variable, padded(values, shape, node[1]));
  }

  /**
   * Writes a node a block of times at once.
   *
   * @param lengths The length of each dimension other than time.
   */
  putOverTime(
    node: Node,
    lengths: number[],
    block: (start: number, count: number) => Float64Array,
  ): void {
    const variable = this.#variable(node);
    variable.dimensions
      .filter((name) => name !== 'time')
      .forEach((name, axis) => this.#group.dimension(name, lengths[axis]));
    for (const array of arraysIn(node[0])) this.#declare(array, node[1], false);
    this.#group.writeInBlocks(variable, 'time', block);
  }

  /** Readers size an array of structures by its own variable. This tells whether that was new. */
  #declare(array: string, unit: string, isUneven: boolean): boolean {
    if (this.#arrays.has(array)) return false;
    this.#arrays.add(array);
    // Of the arrays that are written, only the plasma currents of `magnetics` have a unit themselves.
    const units = array === 'ip[]' ? { units: unit } : undefined;
    this.#group.marker(nameOf(array), { ...units, ...(isUneven && { sparse: SPARSE }) });
    return true;
  }

  #variable([path, unit, ...own]: Node): Variable {
    const dimensions = [...arraysIn(path), ...own].map(dimensionOf);
    const others = own.filter((other) => other !== path && other !== 'time').map(nameOf);
    const coordinates = [...(dimensions.includes('time') ? ['time'] : []), ...others].join(' ');
    const hasUnit = unit !== TEXT && unit !== INTEGER;
    return {
      name: nameOf(path),
      dimensions,
      attributes: { ...(hasUnit && { units: unit }), ...(coordinates && { coordinates }) },
    };
  }
}
