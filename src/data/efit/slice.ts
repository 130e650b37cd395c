/** The shot and the time that a file's header or its name gives. */
export interface Stamp {
  shot?: number;
  /** The time [s]. */
  time?: number;
  /** The time was written without a unit. */
  isTimeAssumed?: boolean;
  /** The writer gives a time only where it knows one, so that 0 is no placeholder. */
  isTimeMeant?: boolean;
}

/** What a G-, A- or P-file holds for one time. */
export interface Slice extends Stamp {
  /** A value that the file lacks is NaN, or an empty array. */
  values: Record<string, number | Float64Array>;
  units: Record<string, string>;
}

/** A slice with the name of its file. A file that is opened alone has an empty name. */
export type Named<S extends Slice = Slice> = S & { name: string };

/** The names come from the file, so the records have no prototype whose members they could meet. */
export const emptySlice = (): Slice => ({
  values: Object.create(null) as Slice['values'],
  units: Object.create(null) as Slice['units'],
});

/** Turns a list of names for each unit into a unit for each name. */
export function unitsByName(namesByUnit: Record<string, string>): Slice['units'] {
  return Object.fromEntries(
    Object.entries(namesByUnit).flatMap(([unit, names]) =>
      names.split(/\s+/).map((name) => [name, unit]),
    ),
  );
}

/** Splits values that were written row by row into their columns. */
export function columnsOf(values: Float64Array, width: number): Float64Array[] {
  return Array.from({ length: width }, (_, column) =>
    Float64Array.from({ length: values.length / width }, (_, row) => values[row * width + column]),
  );
}

export const areEqual = (a: Float64Array, b: Float64Array): boolean =>
  a === b || (a.length === b.length && a.every((value, i) => Object.is(value, b[i])));
