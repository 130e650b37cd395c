/** The numbers of a scenario, or of a run's input, that a sweep can vary. */
import { toDigits } from '../../physics/numerics/rounding.ts';
import type { Parameter } from '../api/sweeps.ts';
import { settledTime, withFlatTopShape } from '../scenario/flatTop.ts';
import {
  keysOf,
  pointWith,
  SHAPE_NUMBERS,
  type ShapeNumber,
  type Waveform,
  waveformOf,
  WAVEFORMS,
} from '../scenario/quantities.ts';
import type { Scenario } from '../scenario/schema.ts';
import { NUMBER_FIELDS, SETTING_FIELDS } from '../scenario/settings.ts';
import type { DraftInput } from '../simulation/enabling.ts';
import { INPUT_FIELDS, type InputField } from '../simulation/fields.ts';
import type { SimulationStep } from '../simulation/schema.ts';
import { AVERAGE_PARAMETERS, HEATERS, STEP_FIELDS, TARGETS } from '../simulation/stepFields.ts';
import { TRANSPORT_DEFAULTS } from '../simulation/transportFields.ts';

export interface Knob<Subject> extends Parameter {
  set(subject: Subject, value: number): Subject;
}

/** An input whose steps are flat, as `readInput` gives them. */
export type SweptInput = DraftInput & { steps: SimulationStep[] };

/** The value that is furthest from 0. */
const peakOf = (values: number[]): number =>
  values.reduce((peak, value) => (Math.abs(value) > Math.abs(peak) ? value : peak), 0);

const rescaled = (value: number, peak: number, newPeak: number): number =>
  toDigits((value / peak) * newPeak, 12) + 0;

function fieldParameter(name: InputField, input: DraftInput): Parameter {
  const { label, unit } = INPUT_FIELDS[name];
  const value = input[name] ?? (TRANSPORT_DEFAULTS as DraftInput)[name];
  return { name, label, unit, value: typeof value === 'number' ? value : undefined };
}

/** A waveform is scaled as a whole, so one that is 0 throughout cannot be varied. */
function waveformKnobs(scenario: Scenario): Knob<Scenario>[] {
  return (Object.keys(WAVEFORMS) as Waveform[]).flatMap((name) => {
    const peak = peakOf(keysOf(scenario, name).map(([, value]) => value));
    const set = (subject: Scenario, value: number): Scenario => ({
      ...subject,
      points: subject.points.map((point) =>
        point[name] ? pointWith(point, name, rescaled(point[name], peak, value)) : point,
      ),
    });
    return peak === 0 ? [] : { name, ...WAVEFORMS[name], value: peak, set };
  });
}

/** @param flatTop The input whose fields hold where the scenario has no setting. */
export function scenarioKnobs(scenario: Scenario, flatTop: DraftInput): Knob<Scenario>[] {
  const time = settledTime(scenario);
  return [
    ...waveformKnobs(scenario),
    {
      ...fieldParameter('b_tor', scenario),
      set: (subject, b_tor) => ({ ...subject, b_tor }),
    },
    ...(Object.keys(SHAPE_NUMBERS) as ShapeNumber[]).map((name): Knob<Scenario> => ({
      name,
      ...SHAPE_NUMBERS[name],
      value: waveformOf(scenario, name)(time),
      set: (subject, value) => withFlatTopShape(subject, { [name]: value }),
    })),
    ...SETTING_FIELDS.map((name): Knob<Scenario> => ({
      ...fieldParameter(name, { ...flatTop, ...scenario.settings }),
      set: (subject, value) => ({ ...subject, settings: { ...subject.settings, [name]: value } }),
    })),
  ];
}

type StepValue = number | number[] | undefined;

/** @param index The place of the number, in a field that is a list. */
function stepKnob(
  { steps }: SweptInput,
  parameter: Parameter,
  field: keyof SimulationStep,
  index = 0,
): Knob<SweptInput>[] {
  const numberIn = (given: StepValue): number => (Array.isArray(given) ? given[index] : given) ?? 0;
  const peak = peakOf(steps.map((step) => numberIn(step[field])));
  function scaledStep(step: SimulationStep, value: number): SimulationStep {
    const given: StepValue = step[field];
    if (given === undefined) return step;
    const scaled = rescaled(numberIn(given), peak, value);
    return { ...step, [field]: Array.isArray(given) ? given.with(index, scaled) : scaled };
  }
  const set = (input: SweptInput, value: number): SweptInput => ({
    ...input,
    steps: input.steps.map((step) => scaledStep(step, value)),
  });
  return peak === 0 ? [] : [{ ...parameter, value: peak, set }];
}

export function inputKnobs(input: SweptInput, circuitNames: string[]): Knob<SweptInput>[] {
  const signalUnit = input.control_mode === 1 ? 'V' : STEP_FIELDS.signals.unit;
  return [
    ...HEATERS.flatMap((name) =>
      stepKnob(input, { name, label: `${STEP_FIELDS[name].label} power`, unit: 'MW' }, name),
    ),
    ...[...AVERAGE_PARAMETERS, ...TARGETS].flatMap((name) => {
      const { label, unit } = STEP_FIELDS[name];
      return stepKnob(input, { name, label, unit }, name);
    }),
    ...NUMBER_FIELDS.map((name): Knob<SweptInput> => ({
      ...fieldParameter(name, input),
      set: (subject, value) => ({ ...subject, [name]: value }),
    })),
    ...circuitNames.flatMap((circuit, k) =>
      stepKnob(
        input,
        { name: `signals.${k + 1}`, label: `Signal of ${circuit}`, unit: signalUnit },
        'signals',
        k,
      ),
    ),
  ];
}

export const parameterOf = ({ name, label, unit, value }: Parameter): Parameter => ({
  name,
  label,
  unit,
  value,
});
