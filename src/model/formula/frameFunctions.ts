/** The functions that act along the coordinates of a profile or a map. */
import type { AxisNote } from '../graphs/arrays.ts';
import { RADIAL_COORDINATES, type RadialCoordinate } from '../graphs/coordinates.ts';
import type { Call, FormulaFunction } from './call.ts';
import { extremeOfTwo } from './pointwise.ts';
import {
  FLUX_COORDINATES,
  type Reduction,
  type Remapping,
  type Result,
  type Step,
  type Term,
} from './term.ts';
import { knownUnit, productUnit, readUnit } from './units.ts';

const METRE = knownUnit('m');

const traceOf = ({ unit, sign }: Term, step: Step): Result => ({
  shape: 'trace',
  unit,
  sign,
  coordinates: {},
  step,
});

/** Reads a place along a coordinate. A bare number is in the coordinate's own unit. */
function placeOn(call: Call, index: number, axis: AxisNote): number {
  const { unit, factor } = readUnit(axis.unit);
  const isBare = call.term(index, 'number').unit.text === '1';
  return call.number(index, unit) / (isBare ? 1 : factor);
}

const pointOn = (call: Call, index: number, { coordinates: { r, z } }: Term): number[] => [
  placeOn(call, index, r!),
  placeOn(call, index + 1, z!),
];

function at(call: Call): Result {
  const of = call.term(0, 'profile', 'map');
  const isMap = of.shape === 'map';
  if (call.has(2) !== isMap)
    call.refuse(`A place on a ${of.shape} takes ${isMap ? 'two numbers' : 'one number'}.`);
  const place = isMap ? pointOn(call, 1, of) : [placeOn(call, 1, of.coordinates.radial!)];
  return traceOf(of, { name: 'at', of, place });
}

function chord(call: Call): Result {
  const of = call.term(0, 'map');
  const [start, end] = [pointOn(call, 1, of), pointOn(call, 3, of)];
  const { r, z } = of.coordinates;
  const [isUpright, isLevel] = [start[0] === end[0], start[1] === end[1]];
  if (isUpright && isLevel) call.refuse('A chord needs two different ends.');
  if (!isUpright && !isLevel && r!.unit !== z!.unit)
    call.refuse('The axes of this map have different units, so a chord must run along one.');
  const radial = isLevel ? r : isUpright ? z : { ...r!, label: 'Distance along the chord' };
  const step: Step = { name: 'chord', of, start, end };
  return { ...traceOf(of, step), shape: 'profile', coordinates: { radial } };
}

function reduced(call: Call, to: Reduction): Result {
  const of = call.term(0, 'trace', 'profile', ...(to === 'mean' ? [] : (['map'] as const)));
  const result = traceOf(of, { name: 'reduce', of, to });
  // The greatest value of a flipped signal is not the flipped greatest value.
  return to === 'mean' ? result : { ...result, sign: undefined };
}

const extreme = (to: 'min' | 'max', word: string): FormulaFunction => ({
  parameters: ['x', 'other?'],
  help: `The ${word} value of a trace, or of a profile or map at each time, or of two operands`,
  check: (call) => (call.has(1) ? extremeOfTwo(Math[to])(call) : reduced(call, to)),
});

function gradient(call: Call): Result {
  const of = call.term(0, 'profile');
  const { unit, factor } = readUnit(of.coordinates.radial!.unit);
  return {
    ...of,
    unit: productUnit(of.unit, factor === 1 ? unit : { text: '', assumed: false }, -1),
    overTime: undefined,
    step: { name: 'gradient', of },
  };
}

function history(call: Call): Result {
  const of = call.term(0, 'profile');
  const overTime = call.has(1) ? call.choice(1, ['linear', 'log'] as const) : 'linear';
  const sign = overTime === 'log' ? undefined : of.sign;
  return { ...of, overTime, sign, step: { name: 'history', of } };
}

function remap(call: Call): Result {
  const of = call.term(0, 'profile');
  const remapping: Remapping = { target: call.choice(1, FLUX_COORDINATES) };
  for (let index = 2; call.has(index); index++) {
    if (call.isText(index) && remapping.file === undefined) remapping.file = call.text(index);
    else if (remapping.line === undefined) remapping.line = call.number(index, METRE);
    else call.text(index);
  }
  const { label, isLength }: RadialCoordinate = RADIAL_COORDINATES[remapping.target];
  const radial = { label, unit: isLength ? 'm' : '1', assumed: false };
  const step: Step = { name: 'remap', of, remapping };
  return { ...traceOf(of, step), shape: 'profile', coordinates: { radial } };
}

export const FRAME_FUNCTIONS: Record<string, FormulaFunction> = {
  at: {
    parameters: ['profile or map', 'x', 'z?'],
    help: 'The trace of the value at one place',
    check: at,
  },
  chord: {
    parameters: ['map', 'r1', 'z1', 'r2', 'z2'],
    help: 'The profile along a straight line',
    check: chord,
  },
  min: extreme('min', 'least'),
  max: extreme('max', 'greatest'),
  mean: {
    parameters: ['x'],
    help: 'The mean of a trace over time, or of a profile over its coordinate',
    check: (call) => reduced(call, 'mean'),
  },
  gradient: { parameters: ['profile'], help: 'The slope along the coordinate', check: gradient },
  history: {
    parameters: ['profile', '"log"?'],
    help: 'A profile as a map over time',
    check: history,
  },
  remap: {
    parameters: ['profile', '"coordinate"', 'line?', '"file"?'],
    help: 'A profile against "psi_n", "rho_pol", "rho_tor" or "R"',
    check: remap,
  },
};
