/** Applies an operator to two values sample by sample, on the finer of their times and nodes. */
import type { Pointwise } from '../../model/formula/term.ts';
import { hasTarget } from '../../model/graphs/targets.ts';
import { invalidFormula } from '../errors.ts';
import type { ExactFrame, Frames } from '../graphs/frames.ts';
import { lazy } from '../memo.ts';
import { onNodesOf, withValues } from './interpolate.ts';
import {
  allTimes,
  denserPart,
  framesAt,
  partWithin,
  readerOn,
  sharedClock,
  signalAt,
  spanOfTimes,
  timeBaseOf,
  type Part,
} from './timeBases.ts';
import {
  checkHeld,
  namesOf,
  type Framed,
  type Numbers,
  type Traces,
  type Value,
} from './values.ts';

/** A value, with the text that names it in a refusal. */
export interface Operand<Kind extends Value = Value> {
  value: Kind;
  text: string;
}

/** A signal of the result, and the index of the signal that it takes from each operand. */
interface Pair {
  name: string;
  indices: [number, number];
}

const subjectOf = (a: Operand, b: Operand): string => `${a.text} and ${b.text}`;

/** A single signal goes with each of a family. Two families are paired by name, and targets with targets. */
function pairsOf(a: Operand, b: Operand): Pair[] {
  const [first, second] = [namesOf(a.value), namesOf(b.value)];
  if (second.length === 1) return first.map((name, i) => ({ name, indices: [i, 0] }));
  if (first.length === 1) return second.map((name, j) => ({ name, indices: [0, j] }));
  if (hasTarget(first) && hasTarget(second))
    return first.map((name, i) => ({ name, indices: [i, i] }));
  const pairs = first.map((name, i): Pair => ({
    name,
    indices: [i, second[i] === name ? i : second.indexOf(name)],
  }));
  const paired = pairs.filter(({ indices }) => indices[1] >= 0);
  if (paired.length >= Math.min(first.length, second.length)) return paired;
  throw invalidFormula(
    `${subjectOf(a, b)} each have several signals, with different names. Pick one, as in ${b.text}[0].`,
  );
}

type Samples = Float64Array | number;

/** A result that is not finite, as that of a division by zero is, becomes a gap. */
function applyToAll(apply: Pointwise, a: Samples, b: Samples): Float64Array {
  const { length } = typeof a === 'number' ? (b as Float64Array) : a;
  const [left, right] = [a, b].map((each) =>
    typeof each === 'number' ? new Float64Array(length).fill(each) : each,
  );
  const values = new Float64Array(length);
  for (let i = 0; i < length; i++) values[i] = apply(left[i], right[i]);
  for (let i = 0; i < length; i++) if (Math.abs(values[i]) === Infinity) values[i] = NaN;
  return values;
}

/**
 * Reads both operands, the longer formula first. Its parts are then freed before the other is read,
 * so memory grows only with the logarithm of a formula's length.
 */
function readBoth<Result>(a: Operand, b: Operand, read: (side: number) => Result): Result[] {
  return b.text.length > a.text.length ? [1, 0].map(read).reverse() : [0, 1].map(read);
}

function checkOverlap({ times }: Part, a: Operand, b: Operand): void {
  if (times.length === 0) throw invalidFormula(`${subjectOf(a, b)} have no time in common.`);
}

/** Returns the times of one pair of signals, and a reader of each operand at those times. */
export function aligned(
  a: Operand<Traces | Numbers>,
  b: Operand<Traces | Numbers>,
  indices: Pair['indices'],
): { times: Part['times']; readers: ((start: number, count: number) => Samples)[] } {
  const members = [a.value.members[indices[0]], b.value.members[indices[1]]];
  const [first, second = first] = members.flatMap((each) => ('times' in each ? each.times : []));
  const part = denserPart(first, second);
  if (first !== second) checkOverlap(part, a, b);
  const readers = members.map((each) => ('times' in each ? readerOn(each, part) : each.value));
  return { times: part.times, readers };
}

export function clockOf(a: Operand, b: Operand): Traces['clock'] {
  const isTimed = (value: Value): value is Traces | Framed =>
    value.kind === 'traces' || (value.kind === 'frames' && !!value.frames.times());
  const [first, second = first] = [a.value, b.value].filter(isTimed).map(({ clock }) => clock);
  if (first) return sharedClock(first, second, subjectOf(a, b));
  return [a.value, b.value].find((value) => value.kind === 'frames')!.clock;
}

function ofTraces(
  apply: Pointwise,
  a: Operand<Traces | Numbers>,
  b: Operand<Traces | Numbers>,
): Value {
  const pairs = pairsOf(a, b);
  const [first, second] = [a.value, b.value];
  if (first.kind === 'numbers' && second.kind === 'numbers') {
    const members = pairs.map(({ name, indices: [i, j] }) => ({
      name,
      value: lazy(
        () =>
          applyToAll(
            apply,
            Float64Array.of(first.members[i].value()),
            second.members[j].value(),
          )[0],
      ),
    }));
    return { kind: 'numbers', members };
  }
  const clock = clockOf(a, b);
  const members = pairs.map(({ name, indices }) => {
    const { times, readers } = aligned(a, b, indices);
    const read = (start: number, count: number): Float64Array => {
      const [left, right] = readBoth(a, b, (side) => readers[side](start, count));
      return applyToAll(apply, left, right);
    };
    return { name, times, read };
  });
  return { kind: 'traces', members, clock };
}

/** The times of frames go before those of a trace, however many samples that has. */
function frameTimes(a: Operand, b: Operand): Float64Array | undefined {
  const values = [a.value, b.value];
  const [first, second] = values
    .flatMap((value) => (value.kind === 'frames' ? [value.frames.times()] : []))
    .flatMap((times) => (times ? timeBaseOf(times) : []));
  const trace = values.find((value) => value.kind === 'traces')?.members[0].times;
  if (!first) return trace && allTimes(trace);
  const part = trace ? partWithin(first, spanOfTimes(trace)) : denserPart(first, second ?? first);
  checkOverlap(part, a, b);
  return allTimes(part.times);
}

/** Returns a reader that gives an operand at each of some times: a frame, or a number for each signal. */
function momentsOf(
  value: Value,
  times: Float64Array | undefined,
): (...range: Parameters<Frames['read']>) => (ExactFrame | number[])[] {
  if (value.kind === 'frames') return framesAt(value.frames, times);
  return (start, count) => {
    const wanted = times?.subarray(start, start + count);
    const columns = value.members.map((each) =>
      'times' in each ? signalAt(each, wanted!) : new Float64Array(count).fill(each.value()),
    );
    return Array.from({ length: count }, (_, i) => columns.map((column) => column[i]));
  };
}

function ofFrames(apply: Pointwise, a: Operand, b: Operand): Framed {
  const operands = [a.value, b.value];
  const sizes = operands.map((value) =>
    value.kind === 'frames' ? value.frames.valuesPerFrame / value.names.length : 0,
  );
  const lead = sizes[1] > sizes[0] ? 1 : 0;
  const { frames } = operands[lead] as Framed;
  const pairs = pairsOf(a, b);
  if (frames.nodes && pairs.length > 1)
    throw invalidFormula(`A map shows one signal. Pick one, as in ${[a, b][1 - lead].text}[0].`);
  checkHeld(sizes[lead] * pairs.length);
  const clock = clockOf(a, b);
  const times = frameTimes(a, b);
  const readers = operands.map((value) => momentsOf(value, times));

  const read: Frames['read'] = (...range) => {
    const moments = readBoth(a, b, (side) => readers[side](...range));
    return moments[lead].map((moment, k) => {
      const target = moment as ExactFrame;
      const parts = pairs.map(({ name, indices }) => {
        const [first, second] = indices.map((index, side) => {
          const source = moments[side][k];
          return Array.isArray(source)
            ? source[index]
            : onNodesOf(target, indices[lead], source, index);
        });
        return { name, index: indices[lead], values: applyToAll(apply, first, second) };
      });
      return withValues(target, parts);
    });
  };
  const limits = operands.flatMap(
    (each) => (each.kind === 'frames' && each.frames.maxAtOnce) || [],
  );
  return {
    kind: 'frames',
    names: pairs.map(({ name }) => name),
    clock,
    frames: {
      ...frames,
      count: () => times?.length ?? 1,
      times: () => times,
      valuesPerFrame: sizes[lead] * pairs.length,
      maxAtOnce: limits.length > 0 ? Math.min(...limits) : undefined,
      read,
    },
  };
}

export const isFrameless = (operand: Operand): operand is Operand<Traces | Numbers> =>
  operand.value.kind !== 'frames';

export const combine = (apply: Pointwise, a: Operand, b: Operand): Value =>
  isFrameless(a) && isFrameless(b) ? ofTraces(apply, a, b) : ofFrames(apply, a, b);
