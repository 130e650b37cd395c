import { NO_PRESET } from '../../../model/api/simulations.ts';
import { DraftStore } from '../../drafts/draftStore.ts';
import type { Draft } from '../input/draft.ts';
import { newRunPath } from './address.ts';
import { originOf } from './opening.ts';
import type { Progress } from './progress.ts';
import type { Selection } from './selection.ts';

interface Owner {
  userId: string | undefined;
  workspaceId: string;
}

export const wizardDrafts = ({ userId, workspaceId }: Owner): DraftStore<Progress> =>
  new DraftStore(`wizard/${userId}/${workspaceId}`);

/** Makes a new draft of an input from another screen, and gives the address at which the wizard opens it. */
export async function handOver(
  owner: Owner,
  selection: Required<Selection>,
  inputFile: string,
  draft: Draft,
): Promise<string> {
  const progress: Progress = { selection, presetId: NO_PRESET, inputFile, draft };
  await wizardDrafts(owner).save({ title: inputFile, origin: originOf(progress) }, progress);
  return `${newRunPath(selection.digital_twin)}&stage=input`;
}
