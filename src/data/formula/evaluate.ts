/** Turns the terms of a checked formula into values that can be read. */
import type { Input, Remapping, Term } from '../../model/formula/term.ts';
import type { Series } from '../../model/graphs/arrays.ts';
import { invalidFormula } from '../errors.ts';
import type { Frames } from '../graphs/frames.ts';
import { against } from './against.ts';
import { derivative, integral, slopesOf, smoothed } from './calculus.ts';
import { combine, type Operand } from './combine.ts';
import { chord, reduced, valueAt } from './cuts.ts';
import { filtered } from './filter.ts';
import { ascendingPart } from './interpolate.ts';
import { remapped, type EquilibriumSource } from './remap.ts';
import { spectrogram, spectrum } from './spectra.ts';
import { partWithin, readerOn, resampled } from './timeBases.ts';
import {
  namesOf,
  seriesOf,
  type Framed,
  type Numbers,
  type Signal,
  type Traces,
  type Value,
} from './values.ts';

const MAX_LISTED_NAMES = 6;

export interface Sources {
  input(input: Input): Value;
  equilibrium(remapping: Remapping): EquilibriumSource;
}

const constant = (number: number): Numbers => ({
  kind: 'numbers',
  members: [{ name: '', value: () => number }],
});

function withSeries(value: Framed, change: (series: Series[]) => Series[]): Framed {
  const read: Frames['read'] = (start, count) =>
    value.frames
      .read(start, count)
      .map((frame) => ({ kind: 'lines', series: change(seriesOf(frame)) }));
  return { ...value, frames: { ...value.frames, read } };
}

function picked({ value, text }: Operand, which: string | number): Value {
  const names = namesOf(value);
  const index = typeof which === 'number' ? which : names.indexOf(which);
  if (!(index in names)) {
    const listed = names.slice(0, MAX_LISTED_NAMES).map((name) => JSON.stringify(name));
    const more = names.length > MAX_LISTED_NAMES ? ' and more' : '';
    throw invalidFormula(
      `${text} has no signal ${JSON.stringify(which)}. It has ${listed.join(', ')}${more}, numbered from 0 to ${names.length - 1}.`,
    );
  }
  if (value.kind === 'numbers') return { ...value, members: [value.members[index]] };
  if (value.kind === 'traces') return { ...value, members: [value.members[index]] };
  return { ...withSeries(value, (series) => [series[index]]), names: [names[index]] };
}

function checkSingle({ value, text }: Operand): void {
  const { length } = namesOf(value);
  if (length > 1)
    throw invalidFormula(`${text} has ${length} signals. Pick one, as in ${text}[0].`);
}

function asTraces({ value, text }: Operand): Operand<Traces> {
  if (value.kind === 'traces' && value.members.every(({ times }) => times.length > 0))
    return { value, text };
  throw invalidFormula(`${text} has no times in this file.`);
}

/** Rates, widths and frequencies mean nothing for samples that are only numbered. */
function inSeconds(operand: Operand): Traces {
  const { value, text } = asTraces(operand);
  if (value.clock.unit === 's') return value;
  throw invalidFormula(`The samples of ${text} are numbered, and have no times in seconds.`);
}

export function evaluate({ step }: Term, sources: Sources): Value {
  const operand = (term: Term): Operand => ({ value: evaluate(term, sources), text: term.text });
  const framed = (term: Term): Framed => evaluate(term, sources) as Framed;
  function eachSignal(term: Term, change: (signal: Signal) => Signal): Traces {
    const traces = inSeconds(operand(term));
    return { ...traces, members: traces.members.map(change) };
  }
  function single(term: Term): Operand<Traces> {
    const traces = asTraces(operand(term));
    checkSingle(traces);
    return traces;
  }

  switch (step.name) {
    case 'number':
      return constant(step.value);
    case 'input':
      return sources.input(step.input);
    case 'pick':
      return picked(operand(step.of), step.which);
    case 'pointwise': {
      const second = step.b ? operand(step.b) : { value: constant(0), text: '' };
      return combine(step.apply, operand(step.a), second);
    }
    case 'derivative':
      return eachSignal(step.of, derivative);
    case 'integral':
      return eachSignal(step.of, integral);
    case 'smooth':
      return eachSignal(step.of, (signal) => smoothed(signal, step.width));
    case 'filter':
      return eachSignal(step.of, (signal) => filtered(signal, step.band, step.of.text));
    case 'resample':
      return eachSignal(step.of, (signal) => resampled(signal, step.rate));
    case 'between':
      return eachSignal(step.of, (signal) => {
        const part = partWithin(signal.times, step.times);
        if (part.times.length === 0)
          throw invalidFormula(`${step.of.text} has no samples between those times.`);
        return { name: signal.name, times: part.times, read: readerOn(signal, part) };
      });
    case 'spectrogram':
    case 'spectrum': {
      const isOverTime = step.name === 'spectrogram';
      const traces = inSeconds(isOverTime ? single(step.of) : operand(step.of));
      const frames = isOverTime
        ? spectrogram(traces.members[0], step.segments, step.of.text)
        : spectrum(traces.members, step.segments, step.of.text);
      return { kind: 'frames', names: namesOf(traces), frames, clock: traces.clock };
    }
    case 'against':
      return against(single(step.y), single(step.x));
    case 'reduce':
      return reduced(evaluate(step.of, sources), step.to);
    case 'at':
      return valueAt(framed(step.of), step.place);
    case 'chord':
      return chord(framed(step.of), step.start, step.end);
    case 'history': {
      const profile = operand(step.of);
      checkSingle(profile);
      return profile.value;
    }
    case 'gradient':
      return withSeries(framed(step.of), (series) =>
        series.map(ascendingPart).map(({ name, x, y }) => ({ name, x, y: slopesOf(x, y) })),
      );
    case 'remap':
      return remapped(
        framed(step.of),
        step.of,
        step.remapping,
        sources.equilibrium(step.remapping),
      );
  }
}
