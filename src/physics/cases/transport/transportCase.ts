import { largestDifference } from '../../numerics/vectors.ts';
import { advanceTransport, type Pace } from '../../transport/advance.ts';
import { withImposed } from '../../transport/drive.ts';
import { termsOf } from '../../transport/terms.ts';
import type { Stopwatch } from '../stopwatch.ts';
import { caseDrive, startingProfiles } from './caseDrive.ts';
import { caseGeometry } from './caseGeometry.ts';
import { profilesOf, type Slice, termsReport, tracesOf } from './caseReport.ts';
import type { TransportInputs } from './transportSchema.ts';
import { tablesIn } from './waveforms.ts';

export interface TransportAnswer {
  profiles: Slice[];
  traces: Record<string, number[]>;
  terms: Slice;
}

/** A case that does not say how the reference stepped has this many steps. */
const DEFAULT_STEPS = 100;
/** The terms of a trace may be those of a Tₑ that differs by this share of its value on the axis. */
const MAX_LAG = 2e-3;

/**
 * The times at which the traces are taken [s]: the reference's steps, the output times, and the
 * corners of the inputs. They set no error, since each step has the substeps that it needs.
 */
function timesOf(inputs: TransportInputs): number[] {
  const { end, output_times, reference_dt, reference_times } = inputs.time;
  const dt = reference_dt ?? end / DEFAULT_STEPS;
  const steps =
    reference_times ??
    Array.from({ length: end && Math.ceil(end / dt) }, (_, k) => Number((k * dt).toPrecision(12)));
  const { geometry: _geometry, initial: _initial, ...changing } = inputs;
  const corners = [...tablesIn(changing, '')].flatMap(({ table }) => table.time);
  return [...new Set([0, ...steps, ...output_times, ...corners, end])]
    .filter((time) => time >= 0 && time <= end)
    .sort((a, b) => a - b);
}

/** Solves the radial equations on the case's own cells, with the code that runs use. */
export function solveTransport(inputs: TransportInputs, stopwatch: Stopwatch): TransportAnswer {
  const geometry = caseGeometry(inputs);
  const driveAt = caseDrive(inputs, geometry);
  const times = timesOf(inputs);
  const outputTimes = new Set(inputs.time.output_times);
  const slices: Slice[] = [];
  const traces: Record<string, number[]> = { time: times };
  let profiles = startingProfiles(inputs);
  let terms = termsOf({ geometry, profiles }, driveAt(0));
  let pace: Pace | undefined;
  let firstFlux = inputs.initial.psi[0];

  function record(time: number): void {
    for (const [name, value] of Object.entries(tracesOf(inputs, geometry, profiles, terms)))
      (traces[name] ??= []).push(value);
    if (outputTimes.has(time)) slices.push(profilesOf(geometry, profiles, time, firstFlux));
  }

  function step(from: number, to: number): void {
    const advanced = advanceTransport(
      { geometry, profiles, pace },
      (fraction) => driveAt(from + fraction * (to - from)),
      to - from,
    );
    const warming = largestDifference(profiles.te, advanced.profiles.te) / profiles.te[0];
    ({ profiles, pace } = advanced);
    terms = advanced.balance;
    if (inputs.evolve.psi) firstFlux += advanced.axisVoltage * (to - from);
    // A step's own terms are those of its last substep's start, which serve while little changes.
    if (warming < MAX_LAG && !outputTimes.has(to) && to < inputs.time.end) return;
    const drive = driveAt(to);
    profiles = withImposed(geometry, profiles, drive.imposed, drive.physics.composition);
    terms = termsOf({ geometry, profiles }, drive);
  }

  record(0);
  stopwatch.endSetUp();
  stopwatch.timeSteps(times.length - 1, (k) => {
    step(times[k], times[k + 1]);
    record(times[k + 1]);
  });
  const { time, physics } = driveAt(inputs.time.end);
  const { resistivityFactor } = physics;
  return {
    profiles: slices,
    traces,
    terms: termsReport(inputs, geometry, profiles, terms, { time, resistivityFactor }),
  };
}
