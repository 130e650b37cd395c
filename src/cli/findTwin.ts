import { parse } from 'node:path';
import { replicaFrom } from '../model/replica/compiled.ts';
import { ReplicaError } from '../model/replica/read.ts';
import { drawnTwin } from '../twins/drawn/drawnTwin.ts';
import { needsOf, withOffers } from '../twins/drawn/needs.ts';
import { BUILT_IN_TWINS, type RunnableTwin } from '../twins/runnableTwins.ts';
import { readJson } from './readJson.ts';

async function twinDrawnIn(path: string, useSuggested: boolean): Promise<RunnableTwin> {
  const { name } = parse(path);
  let advice = '';
  try {
    const replica = replicaFrom(await readJson(path));
    const needs = needsOf(replica).filter(({ offer }) => offer);
    if (needs.length > 0 && !useSuggested)
      advice = '\nWith --use-suggested, the suggested values are taken.';
    return {
      key: name,
      name,
      drawn: true,
      ...drawnTwin(useSuggested ? withOffers(replica, needs) : replica, name),
    };
  } catch (error) {
    throw error instanceof ReplicaError
      ? new Error(`${path} cannot be simulated.\n${error.message}${advice}`)
      : error;
  }
}

export const isReplicaPath = (name: string): boolean => /\.json$/i.test(name);

/** Finds the twin that a command's argument names, either by its key or as a replica file. */
export async function twinNamed(argument: string, useSuggested = false): Promise<RunnableTwin> {
  if (isReplicaPath(argument)) return twinDrawnIn(argument, useSuggested);
  const twin = BUILT_IN_TWINS.find(({ key }) => key === argument);
  if (twin) return twin;
  throw new Error(
    `There is no twin "${argument}". Give a replica's .json file, or one of ${BUILT_IN_TWINS.map(({ key }) => key).join(', ')}.`,
  );
}
