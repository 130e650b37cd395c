/**
 * Least squares over a chain of vectors x₀, x₁, …, in which each term joins a vector to the one
 * before. The normal equations are block tridiagonal, so the work is linear in the chain's length.
 */
import type { Range } from '../machine/ratings.ts';
import { choleskyFactor, choleskySolve } from './linearSystems.ts';
import { addScaled, clamp, dot, tabulate } from './vectors.ts';

/** A term costs the square of the distance of now · xₜ + before · xₜ₋₁ from its range. */
export interface Term extends Range {
  now: Float64Array;
  before?: Float64Array;
}

/** The blocks of the normal equations at one link, by rows. `below` joins it to the link before. */
interface Blocks {
  diagonal: Float64Array;
  below: Float64Array;
}

const MAX_ITERATIONS = 60;
const LINE_SEARCH_HALVINGS = 30;

/** Adds the outer product a bᵀ to a square matrix. */
function addOuter(matrix: Float64Array, a: Float64Array, b: Float64Array): void {
  const n = a.length;
  for (let i = 0; i < n; i++) {
    if (a[i] !== 0) for (let j = 0; j < n; j++) matrix[i * n + j] += a[i] * b[j];
  }
}

function addTerm(blocks: Blocks[], link: number, { now, before }: Term): void {
  addOuter(blocks[link].diagonal, now, now);
  if (!before) return;
  addOuter(blocks[link - 1].diagonal, before, before);
  addOuter(blocks[link].below, now, before);
}

/** Overwrites the right-hand sides `x` with the solution, by block elimination. It uses the blocks up. */
function solveBlocks(blocks: Blocks[], x: Float64Array[]): void {
  const n = x[0].length;
  const factors: Float64Array[] = [];
  const rowsOf = (matrix: Float64Array): Float64Array[] =>
    Array.from({ length: n }, (_, i) => matrix.subarray(i * n, (i + 1) * n));
  for (const [link, { diagonal, below }] of blocks.entries()) {
    const rows = link > 0 ? rowsOf(below) : [];
    for (const [i, row] of rows.entries()) {
      const through = row.slice();
      choleskySolve(factors[link - 1], through);
      x[link][i] -= dot(through, x[link - 1]);
      for (let j = 0; j <= i; j++) diagonal[i * n + j] -= dot(through, rows[j]);
    }
    const factor = choleskyFactor(diagonal, n);
    if (!factor) throw new Error('The terms of a chain leave one of its unknowns free.');
    factors.push(factor);
  }
  for (let link = blocks.length - 1; link >= 0; link--) {
    choleskySolve(factors[link], x[link]);
    if (link === 0) break;
    for (const [i, row] of rowsOf(blocks[link].below).entries())
      addScaled(x[link - 1], -x[link][i], row);
  }
}

const excess = (value: number, { min, max }: Range): number => value - clamp(value, min, max);

/**
 * The share of a step, up to 1, at which the cost is least. It errs on the far side, so that a term
 * which stops the step has left its range, and counts in the next one.
 */
function bestShare(terms: Term[], values: Float64Array, changes: Float64Array): number {
  // The slope of the cost is start + share · bend, but for the terms that enter or leave their range.
  let start = 0;
  let bend = 0;
  const crossing: number[] = [];
  for (let k = 0; k < terms.length; k++) {
    const term = terms[k];
    const before = excess(values[k], term);
    const after = excess(values[k] + changes[k], term);
    if (term.min !== term.max && Math.sign(before) !== Math.sign(after)) crossing.push(k);
    else {
      start += before * changes[k];
      bend += (after - before) * changes[k];
    }
  }
  const slopeAt = (share: number): number =>
    crossing.reduce(
      (slope, k) => slope + excess(values[k] + share * changes[k], terms[k]) * changes[k],
      start + share * bend,
    );
  let near = 0;
  let far = 1;
  for (let halving = 0; crossing.length > 0 && halving < LINE_SEARCH_HALVINGS; halving++) {
    const middle = (near + far) / 2;
    if (slopeAt(middle) < 0) near = middle;
    else far = middle;
  }
  return far;
}

/**
 * Minimises the sum of the terms by Newton's method. The cost is convex and piecewise quadratic, so
 * a search along each step makes it converge from any start.
 *
 * @param chain For each link, its terms. Those of the first have no `before`.
 * @param tolerance The fit ends with a step that changes no unknown by more than this.
 */
export function fitChain(
  chain: Term[][],
  start: Float64Array[],
  tolerance: number,
): Float64Array[] {
  const n = start[0].length;
  const terms = chain.flat();
  const links = chain.flatMap((list, link) => list.map(() => link));
  const valuesAt = (x: Float64Array[]): Float64Array =>
    tabulate(terms.length, (k) => {
      const { now, before } = terms[k];
      return dot(now, x[links[k]]) + (before ? dot(before, x[links[k] - 1]) : 0);
    });
  const fixed = start.map(() => ({
    diagonal: new Float64Array(n * n),
    below: new Float64Array(n * n),
  }));
  terms.forEach((term, k) => term.min === term.max && addTerm(fixed, links[k], term));

  const x = start.map((vector) => vector.slice());
  const values = valuesAt(x);
  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    const blocks = fixed.map(({ diagonal, below }) => ({
      diagonal: diagonal.slice(),
      below: below.slice(),
    }));
    const step = x.map(() => new Float64Array(n));
    terms.forEach((term, k) => {
      const error = excess(values[k], term);
      if (error === 0) return;
      const link = links[k];
      if (term.min !== term.max) addTerm(blocks, link, term);
      addScaled(step[link], -error, term.now);
      if (term.before) addScaled(step[link - 1], -error, term.before);
    });
    solveBlocks(blocks, step);

    const changes = valuesAt(step);
    const share = bestShare(terms, values, changes);
    addScaled(values, share, changes);
    x.forEach((vector, link) => addScaled(vector, share, step[link]));
    if (step.every((vector) => vector.every((change) => Math.abs(change) <= tolerance))) break;
  }
  return x;
}
