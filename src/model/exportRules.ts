/** What the server, the command line and the app all say about an export. */
import type { EquilibriumSummary, ExportQuery } from './api/exports.ts';

const IMAS_COCOS = 17;

/** Returns why these options do not go together, if they do not. */
export function exportFault({
  format,
  time,
  cocos = IMAS_COCOS,
}: ExportQuery): { field: string; message: string } | undefined {
  if (format !== 'imas') return undefined;
  if (cocos !== IMAS_COCOS) {
    return { field: 'cocos', message: `IMAS netCDF is always in COCOS ${IMAS_COCOS}.` };
  }
  if (time === undefined) return undefined;
  return { field: 'time', message: 'IMAS netCDF holds the whole run. Leave the time out.' };
}

/** Names an equilibrium within a sentence, such as "the equilibrium at 0.25 s". */
export function equilibriumAt({
  time,
  time_unit,
}: Pick<EquilibriumSummary, 'time' | 'time_unit'>): string {
  if (time === null) return 'the equilibrium';
  const shown = Number(time.toPrecision(15));
  return time_unit === 's' ? `the equilibrium at ${shown} s` : `equilibrium ${shown}`;
}

/** Returns a file's name without an extension such as `.h5`. The time of `g004101.00450` is not one. */
export const stemOf = (name: string): string =>
  name.replace(/(?<=.)\.[a-z][a-z\d]{0,5}$/i, '').replaceAll(/[/\\]/g, '_');

export const imasName = (source: string): string => `${stemOf(source)}.nc`;
