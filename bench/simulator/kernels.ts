import type { Point } from '../../src/geometry/polygon.ts';
import { MU0 } from '../../src/physics/constants.ts';
import { kernelMemory } from '../../src/physics/kernels/kernelMemory.ts';
import { ringFluxAt } from '../../src/physics/kernels/ringFlux.ts';
import { RowTable } from '../../src/physics/kernels/rowTable.ts';
import { indicesUpTo, tabulate } from '../../src/physics/numerics/vectors.ts';
import { type Result, summarise } from '../harness.ts';
import { cpuTime, repeated } from './cpuTime.ts';

interface Pair {
  name: string;
  simd(): Float64Array;
  plain(): Float64Array;
}

/** The sizes are those of MAST-U on 65×65: nodes near the plasma, and conductors. */
const ROWS = 2900;
const COLUMNS = 152;
const SIDE = 64;
const wave = (length: number): Float64Array => tabulate(length, Math.sin);

function dotRows(table: Float32Array, vector: Float64Array): Float64Array {
  const columns = vector.length;
  const out = new Float64Array(table.length / columns);
  for (let i = 0, at = 0; i < out.length; i++) {
    let sum = 0;
    for (let j = 0; j < columns; j++) sum += table[at++] * vector[j];
    out[i] = sum;
  }
  return out;
}

function combineRows(table: Float32Array, weights: Float64Array): Float64Array {
  const out = new Float64Array(table.length / weights.length);
  for (let i = 0, at = 0; i < weights.length; i++) {
    const weight = weights[i];
    for (let j = 0; j < out.length; j++) out[j] += weight * table[at++];
  }
  return out;
}

function multiply(left: Float64Array, right: Float64Array, side: number): Float64Array {
  const out = new Float64Array(side * side);
  for (let row = 0; row < out.length; row += side) {
    for (let j = 0; j < side; j++) {
      let sum = 0;
      for (let k = row, at = j; k < row + side; k++, at += side) sum += left[k] * right[at];
      out[row + j] = sum;
    }
  }
  return out;
}

function tablePairs(): Pair[] {
  const values = Float32Array.from(wave(ROWS * COLUMNS));
  const table = new RowTable(ROWS, COLUMNS);
  const rows = indicesUpTo(ROWS);
  for (const row of rows) table.row(row).set(values.subarray(row * COLUMNS, (row + 1) * COLUMNS));
  const perRow = wave(ROWS);
  const perColumn = wave(COLUMNS);
  return [
    {
      name: 'currents to flux',
      simd: () => table.dot(rows, perColumn),
      plain: () => dotRows(values, perColumn),
    },
    {
      name: 'plasma to conductors',
      simd: () => table.combine(rows, perRow),
      plain: () => combineRows(values, perRow),
    },
  ];
}

function transformPair(): Pair {
  const { kernels, left, right, out } = kernelMemory({
    left: SIDE ** 2,
    right: SIDE ** 2,
    out: SIDE ** 2,
  });
  left.set(wave(SIDE ** 2));
  right.set(wave(SIDE ** 2));
  return {
    name: 'sine transform',
    simd() {
      kernels.multiply(left.byteOffset, right.byteOffset, SIDE, SIDE, out.byteOffset);
      return out;
    },
    plain: () => multiply(left, right, SIDE),
  };
}

function ringPair(): Pair {
  const points = repeated(65 ** 2, (k): Point => [
    0.2 + (k % 65) / 40,
    Math.floor(k / 65) / 20 - 1.6,
  ]);
  const ring = { r: 2.1, z: 0.4, turns: 1, core: 0 };
  const fluxOf = ringFluxAt(points);
  function plain(): Float64Array {
    const out = new Float64Array(points.length);
    for (let k = 0; k < points.length; k++) {
      const least = (points[k][0] - ring.r) ** 2 + (points[k][1] - ring.z) ** 2;
      let a = Math.sqrt(least + 4 * ring.r * points[k][0]);
      let b = Math.sqrt(least);
      let sum = 0;
      for (let power = 2, c = a; c > 1e-5 * a; power *= 2) {
        c = (a - b) / 2;
        sum += power * c * c;
        b = Math.sqrt(a * b);
        a -= c;
      }
      out[k] = ((MU0 / 8) * sum) / a;
    }
    return out;
  }
  return { name: 'Green’s function', simd: () => fluxOf([ring]), plain };
}

function microseconds(work: () => unknown): number[] {
  const batch = (): number => (1000 * cpuTime(() => repeated(100, () => void work()))) / 100;
  return repeated(9, batch).slice(2);
}

/** Times each SIMD kernel beside the same loop in JavaScript, after checking that they agree. */
export function kernelResults(): Result[] {
  return [...tablePairs(), transformPair(), ringPair()].flatMap(({ name, simd, plain }) => {
    const fast = simd();
    const slow = plain();
    const scale = Math.max(...slow.map(Math.abs));
    if (!slow.every((value, k) => Math.abs(value - fast[k]) < 1e-8 * scale))
      throw new Error(`${name}: the two versions differ`);
    return [
      summarise(`kernel: ${name}`, 'separatrix', 'µs', microseconds(simd)),
      summarise(`kernel: ${name}`, 'javascript', 'µs', microseconds(plain)),
    ];
  });
}
