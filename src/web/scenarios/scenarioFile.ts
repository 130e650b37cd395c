import { isScenario } from '../../model/scenario/readScenario.ts';
import type { Scenario } from '../../model/scenario/schema.ts';
import { readJsonFile } from '../components/readJsonFile.ts';
import { saveBlob } from '../components/saveBlob.ts';
import { faultOf } from './validation.ts';

const MAX_FILE_BYTES = 2 ** 20;

/** @throws Error with the cause, in words for the user */
export async function importScenario(file: File): Promise<Scenario> {
  const raw = await readJsonFile(file, MAX_FILE_BYTES);
  if (!isScenario(raw)) throw new Error('This is no scenario: it lacks "schema": "scenario/1".');
  const fault = faultOf(raw);
  if (fault) throw new Error(`${fault.path}: ${fault.message}.`);
  return raw as Scenario;
}

export function exportScenario(name: string, scenario: Scenario): void {
  const text = `${JSON.stringify(scenario, undefined, 2)}\n`;
  saveBlob(new Blob([text], { type: 'application/json' }), `${name}.json`);
}
