/** Defines the graph that shows a formula. */
import { API_GEOMETRY_NAMES, API_NAMES } from '../graphs/apiNames.ts';
import type { AxisNote, GraphArrays } from '../graphs/arrays.ts';
import type { GraphDefinition, Quantity } from '../graphs/definition.ts';
import type { GraphType } from '../graphs/kinds.ts';
import type { Shape, Term } from './term.ts';

/** A longer formula would not fit beside an axis, and is the card's title or its hint anyway. */
const MAX_LABEL_LENGTH = 28;

const TYPES: Record<Shape, GraphType> = {
  number: '0D',
  trace: '0D',
  profile: '1D',
  map: '2D',
  curve: 'PB',
};

/** These steps give the same quantity as they take. */
const KEEPING_STEPS = 'pick smooth filter resample between at chord remap history'.split(' ');

function valueLabel({ step, text }: Term): string {
  if (step.name === 'spectrogram' || step.name === 'spectrum') return 'Spectral density';
  if (step.name === 'input' && step.label) return step.label;
  if ('of' in step && KEEPING_STEPS.includes(step.name)) return valueLabel(step.of);
  return text.length <= MAX_LABEL_LENGTH ? text.replaceAll('$', '\\$') : 'Value';
}

const noteOf = (term: Term): AxisNote => ({
  unit: term.unit.text,
  assumed: term.unit.assumed,
  label: valueLabel(term),
});

/** Returns the units and labels of a term's variables, apart from time, under the API's names. */
export function axesOf(term: Term): GraphArrays['axes'] {
  const { radial, r, z } = term.coordinates;
  const { step } = term;
  if (step.name === 'against')
    return { [API_GEOMETRY_NAMES.r]: noteOf(step.x), [API_GEOMETRY_NAMES.z]: noteOf(step.y) };
  return {
    [API_NAMES.value]: noteOf(term),
    ...(radial && { [API_NAMES.radial]: radial }),
    ...(r && { [API_NAMES.r]: r, [API_NAMES.z]: z }),
  };
}

const quantityOf = ({ label = 'Coordinate', unit }: AxisNote): Quantity => ({
  name: label,
  label,
  unit,
});

/** @param inputs The ids of the graphs that a file must be mapped to. */
export function formulaDefinition(
  formula: string,
  term: Term,
  inputs: string[],
): Omit<GraphDefinition, 'key' | 'name'> {
  const axes = Object.entries(axesOf(term)).map(([name, note]) => [name, quantityOf(note)]);
  return {
    type: term.overTime ? 'TM' : TYPES[term.shape],
    quantities: Object.fromEntries(axes),
    computed: {
      formula,
      inputs,
      sign: term.sign,
      coordinate_of: term.coordinateOf,
      log_values: term.overTime === 'log' || term.step.name === 'spectrum',
    },
  };
}
