/** Exports one equilibrium of any file as a G-EQDSK, from the graphs that the file is mapped to. */
import type { EquilibriumQuery, EquilibriumSummary } from '../../model/api/exports.ts';
import { shapeOfBoundary } from '../../model/scenario/boundaryShape.ts';
import { DataError } from '../errors.ts';
import type { OpenFile } from '../sources/openFile.ts';
import { inCocos } from './convention.ts';
import { equilibriumOf, type Equilibrium } from './equilibrium.ts';
import { geqdskBytes } from './geqdskText.ts';
import type { Mappings } from './graphs.ts';
import { geqdskName, type Stamp } from './names.ts';
import { TimeSlice } from './timeSlice.ts';

export interface EquilibriumRequest extends EquilibriumQuery {
  mappings: Mappings;
  /** The name of the file, and what a person gave as its shot. */
  name: string;
  shot?: string | null;
}

const MAX_SHOT = 999_999_999;

/** A person's text counts only if it is a number, so that nothing else can enter the title. */
function shotOf(file: OpenFile, given: string | null | undefined): number | undefined {
  const typed = Number(/^\s*#?\s*(\d+)\s*$/.exec(given ?? '')?.[1]);
  const stored = ['/geqdsk@shot', '/@shot'].map((path) => file.number(path) ?? NaN);
  return [typed, ...stored].find((shot) => Number.isInteger(shot) && shot > 0 && shot <= MAX_SHOT);
}

function prepare(
  file: OpenFile,
  slice: TimeSlice,
  request: EquilibriumRequest,
): { equilibrium: Equilibrium; stamp: Stamp; summary: EquilibriumSummary } {
  const { equilibrium: own, derived } = equilibriumOf(slice, file.layout.statedCocos?.(file));
  const equilibrium = request.cocos === undefined ? own : inCocos(own, request.cocos);
  const stamp = {
    shot: shotOf(file, request.shot),
    time: slice.timeUnit === 's' ? slice.time : undefined,
  };
  const summary = {
    name: geqdskName(request.name, stamp, slice.time),
    time: slice.time ?? null,
    time_unit: slice.timeUnit,
    cocos: equilibrium.cocos,
    shape: shapeOfBoundary(equilibrium.boundary),
    derived,
  };
  return { equilibrium, stamp, summary };
}

/** Says what an export would hold. Without a time, it takes the equilibrium in the middle. */
export function describeEquilibrium(
  file: OpenFile,
  request: EquilibriumRequest,
): EquilibriumSummary {
  return prepare(file, new TimeSlice(file, request.mappings, request.time), request).summary;
}

export function exportGeqdsk(
  file: OpenFile,
  request: EquilibriumRequest,
): { bytes: Uint8Array; summary: EquilibriumSummary } {
  const slice = new TimeSlice(file, request.mappings, request.time);
  const { times = [], timeUnit } = slice;
  if (request.time === undefined && times.length > 1) {
    const range = `from ${times[0]} to ${times.at(-1)}${timeUnit === 's' ? ' s' : ''}`;
    throw new DataError(
      'invalid_query',
      `The file has ${times.length} equilibria, ${range}. Give the time of the one to export.`,
    );
  }
  const { equilibrium, stamp, summary } = prepare(file, slice, request);
  return { bytes: geqdskBytes(equilibrium, stamp), summary };
}
