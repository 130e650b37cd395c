/** Exports the output of a run as IMAS netCDF. */
import { rmSync } from 'node:fs';
import { NetcdfFile } from '../../output/netcdfFile.ts';
import type { OpenFile } from '../../sources/openFile.ts';
import { stopIfUnwanted } from '../../supervision.ts';
import { DICTIONARY_VERSION, Ids } from './ids.ts';
import { fillMagnetics, fillPfActive, fillWall } from './machineIdss.ts';
import { fillCoreProfiles, fillEquilibrium, fillSummary } from './plasmaIdss.ts';
import { StoredRun } from './storedRun.ts';

function write(run: StoredRun, path: string): void {
  const output = new NetcdfFile(path, {
    Conventions: 'IMAS',
    data_dictionary_version: DICTIONARY_VERSION,
  });
  const ids = (name: string, times?: Float64Array): Ids =>
    new Ids(output, name, `A simulation of ${run.machine.name}`, times);
  const { times } = run.everyStep;
  try {
    fillEquilibrium(ids('equilibrium', run.mappedSteps.times), run);
    fillCoreProfiles(ids('core_profiles', times), run);
    fillPfActive(ids('pf_active', times), run);
    fillMagnetics(ids('magnetics', times), run);
    fillSummary(ids('summary', times), run);
    fillWall(ids('wall'), run);
  } finally {
    output.close();
  }
}

/** Writes the file at `path`, and leaves nothing there if it fails. */
export function exportImas(file: OpenFile, { path }: { path: string }): { times: number } {
  const run = new StoredRun(file);
  try {
    write(run, path);
    // A caller who has gone may have cleared the path already, before the file was made.
    stopIfUnwanted();
  } catch (error) {
    rmSync(path, { force: true });
    throw error;
  }
  return { times: run.everyStep.times.length };
}
