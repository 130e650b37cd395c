/** Names a G-EQDSK. */
import { stemOf } from '../../model/exportRules.ts';

/** What the title and the name of a G-EQDSK say of it. */
export interface Stamp {
  shot?: number;
  /** The time is in seconds. */
  time?: number;
}

/** Writes a time in ms, without the digits that only float32 or the change of unit have added. */
export function milliseconds(time: number): string {
  const short = Number(time.toPrecision(6));
  const meant = Math.fround(short) === time ? short : time;
  return String(Number((meant * 1000).toPrecision(15)));
}

/**
 * EFIT names a file after its shot and its time in ms, with any microseconds after an underscore.
 * A file without a shot is named after its source, and its time or else its `index`.
 */
export function geqdskName(source: string, { shot, time }: Stamp, index?: number): string {
  const [, whole, fraction] = /^(\d+)(?:\.(\d{1,3}))?$/.exec(milliseconds(time ?? -1)) ?? [];
  if (shot && whole) {
    const microseconds = fraction ? `_${fraction.padEnd(3, '0')}` : '';
    return `g${String(shot).padStart(6, '0')}.${whole.padStart(5, '0')}${microseconds}`;
  }
  const moment = time === undefined ? index : `${milliseconds(time)}ms`;
  return `${stemOf(source)}${moment === undefined ? '' : `_${moment}`}.geqdsk`;
}
