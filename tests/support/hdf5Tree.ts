/** How a test describes the content of an HDF5 file. */

type Numbers =
  | Float64Array
  | Float32Array
  | Int8Array
  | Uint8Array
  | Int16Array
  | Uint16Array
  | Int32Array
  | BigInt64Array;
export type Values = Numbers | number[] | number | string[] | string;

/** A node is a dataset. Without `data` or `blocks`, it is a group that has only attributes. */
export interface Node {
  data?: Values;
  /** Yields the values in runs of whole rows, for a dataset too large to hold. It needs `shape`. */
  blocks?: () => Iterable<Numbers>;
  shape?: number[];
  units?: string;
  attributes?: Record<string, Values>;
  chunks?: number[];
  gzip?: boolean;
  /** The number of an HDF5 filter plugin, and its options. It needs `chunks`. */
  filter?: [id: number, ...options: number[]];
  /** The path of the dimension scale of each axis. */
  scales?: (string | undefined)[];
}

/** A tree gives the content of each path. Groups are made as they are needed. */
export type Tree = Record<string, Node | Values>;
