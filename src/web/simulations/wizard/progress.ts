import type { SimulationSummary } from '../../../model/api/simulations.ts';
import { parseJson } from '../../../model/json.ts';
import { draftFrom, formatDraft, type Draft } from '../input/draft.ts';
import type { Selection } from './selection.ts';

/** Everything that the user has entered in the wizard. */
export interface Progress {
  selection: Selection;
  parentId?: string;
  /** The step of the parent that was chosen to start from. */
  startStep?: number;
  /** Where the run starts: at that step, or else wherever the parent did. */
  start?: SimulationSummary['start_from'];
  /** The preset that the input started from, or `NO_PRESET`. */
  presetId?: string;
  /** The name of the file that the input came from. */
  inputFile?: string;
  draft?: Draft;
  /** The text of the JSON editor while that editor is open. It is newer than `draft`. */
  json?: { toString(): string };
  /** How many times the whole input has been replaced. The editors start afresh each time. */
  loads?: number;
  name?: string;
  /** Whether replacing the input would lose something that the user entered. */
  isEdited?: boolean;
  hasLoadedFile?: boolean;
}

export type ChangeProgress = (
  change: Partial<Progress> | ((before: Progress) => Partial<Progress>),
) => void;

/**
 * The input as the user has entered it. @throws Error with the cause, if the JSON editor's text
 * cannot be read
 */
export const inputOf = ({ draft, json }: Pick<Progress, 'draft' | 'json'>): Draft | undefined =>
  json === undefined ? draft : draftFrom(parseJson(json.toString()));

/** Whether the wizard holds more than a few clicks would give again. */
export const isWorthKeeping = ({ isEdited, name, hasLoadedFile }: Progress): boolean =>
  Boolean(isEdited || name || hasLoadedFile);

export const NO_INPUT = {
  presetId: undefined,
  inputFile: undefined,
  draft: undefined,
  json: undefined,
  isEdited: false,
  hasLoadedFile: false,
} satisfies Partial<Progress>;

/** Replaces the input, in whichever editor is open. */
export const withLoadedInput = (
  before: Progress,
  draft: Draft,
  source: Pick<Progress, 'presetId' | 'inputFile' | 'isEdited' | 'hasLoadedFile'>,
): Partial<Progress> => ({
  ...NO_INPUT,
  ...source,
  draft,
  json: before.json === undefined ? undefined : formatDraft(draft),
  loads: (before.loads ?? 0) + 1,
});
