/** Writes a NetCDF-4 file, which is HDF5 with a dimension scale for each dimension. */
import h5wasm, { type Dataset, type File, type Group } from 'h5wasm/node';
// This import loads the library, and makes a failed write throw.
import '../hdf5/library.ts';
import { product } from '../slabs.ts';
import { reportProgress, stopIfUnwanted } from '../supervision.ts';

export type Values = Float64Array | Int32Array | string[];

export interface Variable {
  name: string;
  dimensions: string[];
  attributes: Record<string, string>;
}

/** These are netCDF's own marks for a missing value. */
export const FLOAT_FILL = 9.969209968386869e36;
export const INTEGER_FILL = -2147483647;

const VALUES_PER_BLOCK = 2 ** 17;

const filled = (values: Float64Array): Float64Array =>
  values.map((value) => (Number.isNaN(value) ? FLOAT_FILL : value));

export class NetcdfGroup {
  readonly #group: Group;
  readonly #lengths = new Map<string, number>();

  constructor(group: Group) {
    this.#group = group;
  }

  /** Adds a dimension without values, unless the group has it. */
  dimension(name: string, length: number): void {
    if (this.#lengths.has(name)) return;
    this.#lengths.set(name, length);
    this.#group
      .create_dataset({ name, data: new Float32Array(length) })
      .make_scale(
        `This is a netCDF dimension but not a netCDF variable.${`${length}`.padStart(10)}`,
      );
  }

  /** Adds a dimension with the variable that gives its values. */
  coordinate(name: string, values: Float64Array, units: string): void {
    this.#lengths.set(name, values.length);
    const dataset = this.#group.create_dataset({ name, data: values });
    dataset.create_attribute('units', units);
    dataset.make_scale(name);
  }

  /** Adds a variable that has only attributes. */
  marker(name: string, attributes: Variable['attributes']): void {
    const dataset = this.#group.create_dataset({ name, data: [''], shape: [], dtype: 'S1' });
    this.#describe(dataset, { name, dimensions: [], attributes });
  }

  write(variable: Variable, values: Values): void {
    const data = values instanceof Float64Array ? filled(values) : values;
    const shape = this.#shapeOf(variable);
    const dataset = this.#group.create_dataset({ name: variable.name, data, shape });
    this.#describe(dataset, variable, values);
  }

  /** Writes a variable a block at a time. `block` gives the values of a range of the dimension `along`. */
  writeInBlocks(
    variable: Variable,
    along: string,
    block: (start: number, count: number) => Float64Array,
  ): void {
    const shape = this.#shapeOf(variable);
    const axis = variable.dimensions.indexOf(along);
    const total = shape[axis];
    const step = Math.min(total, Math.ceil((VALUES_PER_BLOCK * total) / product(shape)));
    const data = new Float64Array();
    const dataset = this.#group.create_dataset({
      name: variable.name,
      data,
      shape: shape.with(axis, 0),
      maxshape: shape,
      // Chunks of equal length leave no space unused in the last one.
      chunks: shape.with(axis, Math.ceil(total / Math.ceil(total / step))),
    });
    dataset.resize(shape);
    const [chunkLength] = dataset.metadata.chunks!.slice(axis);
    for (let start = 0; start < total; start += chunkLength) {
      const end = Math.min(start + chunkLength, total);
      const ranges = shape.map((length): [number, number] => [0, length]).with(axis, [start, end]);
      dataset.write_slice(ranges, filled(block(start, end - start)));
      reportProgress();
      stopIfUnwanted();
    }
    this.#describe(dataset, variable, data);
  }

  #shapeOf({ dimensions }: Variable): number[] {
    return dimensions.map((name) => this.#lengths.get(name)!);
  }

  #describe(dataset: Dataset, { dimensions, attributes }: Variable, like?: Values): void {
    if (like instanceof Float64Array)
      dataset.create_attribute('_FillValue', Float64Array.of(FLOAT_FILL));
    if (like instanceof Int32Array)
      dataset.create_attribute('_FillValue', Int32Array.of(INTEGER_FILL));
    for (const [name, text] of Object.entries(attributes)) dataset.create_attribute(name, text);
    dimensions.forEach((name, axis) => dataset.attach_scale(axis, `${this.#group.path}/${name}`));
    reportProgress();
  }
}

export class NetcdfFile {
  readonly #file: File;

  constructor(path: string, attributes: Variable['attributes']) {
    this.#file = new h5wasm.File(path, 'w', { track_order: true });
    for (const [name, text] of Object.entries(attributes)) this.#file.create_attribute(name, text);
  }

  /** Adds groups, each inside the one before, and returns the last. */
  group(...names: string[]): NetcdfGroup {
    return new NetcdfGroup(
      names.reduce<Group>((parent, name) => parent.create_group(name, true), this.#file),
    );
  }

  close(): void {
    this.#file.close();
  }
}
