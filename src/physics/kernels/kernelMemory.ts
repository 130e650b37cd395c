import binary from '#physics-kernels';

/** The functions of `assembly/`, where they are described. Arrays are passed by `byteOffset`. */
export interface Kernels {
  combineRows(
    table: number,
    width: number,
    columns: number,
    indices: number,
    weights: number,
    count: number,
    out: number,
  ): void;
  dotRows(
    table: number,
    width: number,
    indices: number,
    vector: number,
    count: number,
    out: number,
  ): void;
  multiply(left: number, square: number, rows: number, width: number, out: number): void;
  averageInterior(
    source: number,
    sourceWidth: number,
    rows: number,
    width: number,
    out: number,
  ): void;
  foldRows(
    values: number,
    rows: number,
    count: number,
    half: number,
    sums: number,
    differences: number,
  ): void;
  sweepColumns(
    values: number,
    lower: number,
    upper: number,
    inversePivot: number,
    rows: number,
    width: number,
  ): void;
  addRingFlux(
    pointsR: number,
    pointsZ: number,
    count: number,
    r: number,
    z: number,
    core: number,
    current: number,
    out: number,
  ): void;
}

const PAGE_BYTES = 65_536;
let compiled: WebAssembly.Module | undefined;

/** The kernels work on four values at a time. */
export const padded = (length: number): number => Math.ceil(length / 4) * 4;

/**
 * Allocates zeroed arrays of the given lengths, with the kernels that can reach them. The memory
 * never grows, so the arrays stay valid, and it is collected with them. Pages that are never
 * written cost nothing.
 */
export function kernelMemory<Name extends string>(
  lengths: Record<Name, number>,
): Record<Name, Float64Array> & { kernels: Kernels } {
  const entries = Object.entries<number>(lengths);
  const bytes = entries.reduce((sum, [, length]) => sum + 8 * padded(length), 0);
  const memory = new WebAssembly.Memory({ initial: Math.ceil((bytes + 1) / PAGE_BYTES) });
  compiled ??= new WebAssembly.Module(binary);
  const { exports } = new WebAssembly.Instance(compiled, { env: { memory } });
  const arrays = {} as Record<Name, Float64Array>;
  let offset = 0;
  for (const [name, length] of entries) {
    arrays[name as Name] = new Float64Array(memory.buffer, offset, padded(length));
    offset += 8 * padded(length);
  }
  return { ...arrays, kernels: exports as unknown as Kernels };
}
