/** The shot and the time that a file's header or its name gives. */
export interface Stamp {
  shot?: number;
  /** The time [s]. */
  time?: number;
  /** The time was written without a unit. */
  isTimeAssumed?: boolean;
}

/** What a G-, A- or P-file holds for one time. */
export interface Slice extends Stamp {
  /** A value that the file lacks is NaN, or an empty array. */
  values: Record<string, number | Float64Array>;
  units: Record<string, string>;
}

/** A slice with the name of its file. A file that is opened alone has an empty name. */
export type Named<S extends Slice = Slice> = S & { name: string };
