import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { solveCase } from '../../src/physics/cases/solveCase.ts';
import { sharedPath } from '../support/shared.ts';

const caseOf = (name) => JSON.parse(readFileSync(sharedPath('transport', `${name}.json`), 'utf8'));
const solve = (problem) => solveCase(problem, () => 0);
const IMPLICIT = ['iter-burning', 'iter-hybrid-critical-gradient'];
const LAGGED = ['bohm-gyrobohm-circular', 'constant-chi-bremsstrahlung', 'current-diffusion'];

/** The largest difference where `counts` holds, as a share of what `scaleAt` gives. */
function largest(ours, theirs, scaleAt, counts = () => true) {
  expect(ours).toHaveLength(theirs.length);
  return Math.max(
    ...theirs.map((value, k) => (counts(k) ? Math.abs(ours[k] - value) / scaleAt(k) : 0)),
  );
}
const ofPeak = (ours, theirs, counts) =>
  largest(ours, theirs, () => Math.max(...theirs.map(Math.abs)), counts);

function expectTerms(ours, { time: _time, ...theirs }) {
  expect(Object.keys(ours).toSorted()).toEqual(['time', ...Object.keys(theirs)].toSorted());
  for (const name of Object.keys(theirs))
    expect(ofPeak(ours[name], theirs[name]), name).toBeLessThan(0.015);
}

const TRACE_TOLERANCES = {
  W: 0.01,
  Te_volume_average: 0.02,
  Ti_volume_average: 0.02,
  ne_volume_average: 0.01,
  P_fusion: 0.02,
  P_alpha: 0.02,
  I_bootstrap: 0.05,
  I_ec: 0.02,
  P_ohmic: 0.04,
  P_bremsstrahlung: 0.01,
  P_impurity: 0.01,
  P_cyclotron: 0.12,
};

describe.each(IMPLICIT)('%s', (name) => {
  const problem = caseOf(name);
  const { inputs, expected } = problem;
  const { cells, faces } = inputs.grid;
  const answer = solve(problem);

  test('has TORAX’s profiles at each output time', () => {
    expect(answer.profiles.map(({ time }) => time)).toEqual(inputs.time.output_times);
    expected.profiles.forEach((theirs, k) => {
      const ours = answer.profiles[k];
      expect(Object.keys(ours)).toEqual(Object.keys(theirs));
      for (const [field, tolerance] of Object.entries({ Te: 0.02, Ti: 0.02, ne: 0.01 }))
        expect(ofPeak(ours[field], theirs[field]), field).toBeLessThan(tolerance);
      const range = theirs.psi.at(-1) - theirs.psi[0];
      expect(largest(ours.psi, theirs.psi, () => range)).toBeLessThan(0.01);
      const isOffAxis = (i) => faces[i] >= 0.1;
      expect(largest(ours.q, theirs.q, (i) => theirs.q[i], isOffAxis)).toBeLessThan(0.02);
      const isCore = (i) => cells[i] >= 0.1 && cells[i] <= 0.85;
      expect(ofPeak(ours.j, theirs.j, isCore)).toBeLessThan(0.04);
    });
  });

  test('has TORAX’s traces at each output time', () => {
    expect(Object.keys(answer.traces).toSorted()).toEqual(Object.keys(expected.traces).toSorted());
    const { time: _time, ...names } = expected.traces;
    for (const trace of Object.keys(names)) {
      const at = ({ traces }) =>
        inputs.time.output_times.map((time) => traces[trace][traces.time.indexOf(time)]);
      const theirs = at(expected);
      expect(
        largest(at(answer), theirs, (k) => theirs[k]),
        trace,
      ).toBeLessThan(TRACE_TOLERANCES[trace]);
    }
  });

  test('ends with TORAX’s terms', () => expectTerms(answer.terms, expected.terms));

  test('does not depend on the steps that the case names', () => {
    const time = {
      end: inputs.time.output_times[1],
      output_times: inputs.time.output_times.slice(1, 2),
    };
    const [ours] = solve({
      ...problem,
      inputs: { ...inputs, time: { ...time, reference_dt: 100 } },
    }).profiles;
    expect(ofPeak(ours.Te, answer.profiles[1].Te)).toBeLessThan(0.005);
  });
});

/** Replaces each value that changes in time by its last one. */
function atEnd(part) {
  if (typeof part !== 'object' || part === null) return part;
  if (Array.isArray(part)) return part.map(atEnd);
  if (part.time && part.value) return part.value.at(-1);
  return Object.fromEntries(Object.entries(part).map(([key, value]) => [key, atEnd(value)]));
}

test.each([...IMPLICIT, ...LAGGED])('the last profiles of %s have TORAX’s terms', (name) => {
  const { schema, inputs, expected } = caseOf(name);
  const initial = expected.profiles.at(-1);
  const time = { end: 0, output_times: [] };
  expectTerms(solve({ schema, inputs: { ...atEnd(inputs), initial, time } }).terms, expected.terms);
});

test.each(LAGGED)('%s is solved to its end', (name) => {
  const problem = caseOf(name);
  const { profiles, traces } = solve(problem);
  expect(profiles.map(({ time }) => time)).toEqual(problem.inputs.time.output_times);
  // The reference's long steps leave its energy this far from the converged one.
  expect(Math.abs(traces.W.at(-1) / problem.expected.traces.W.at(-1) - 1)).toBeLessThan(0.25);
});
