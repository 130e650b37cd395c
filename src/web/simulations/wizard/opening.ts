/** Decides what the wizard opens with: a draft, a run to repeat, or nothing. */
import { NO_PRESET, type Suite } from '../../../model/api/simulations.ts';
import { notifyError } from '../../api/notifications.ts';
import { getSimulation } from '../../api/simulations.ts';
import type { DraftStore, StoredDraft } from '../../drafts/draftStore.ts';
import { draftFrom } from '../input/draft.ts';
import type { Origin } from './address.ts';
import { isWorthKeeping, type Progress } from './progress.ts';
import { availableSuites, settled } from './selection.ts';

export interface Opening {
  progress: Progress;
  /** The draft that the wizard was restored from. */
  restored?: StoredDraft;
}

export interface Setting {
  workspaceId: string;
  suites: Suite[];
  drafts: DraftStore<Progress>;
}

const rerunOrigin = (parentId: string, startStep?: number): string =>
  startStep === undefined ? `rerun ${parentId}` : `rerun ${parentId} from ${startStep}`;

/** The `origin` of a stored draft is the run that it repeats, or else its twin. */
export const originOf = ({ parentId, startStep, selection }: Progress): string =>
  parentId ? rerunOrigin(parentId, startStep) : `twin ${selection.digital_twin}`;

function fits({ parentId, startStep, twinId }: Origin, { origin }: StoredDraft): boolean {
  if (parentId) return origin === rerunOrigin(parentId, startStep);
  return twinId ? origin === `twin ${twinId}` : origin.startsWith('twin ');
}

async function rerunOf(
  { workspaceId, suites }: Setting,
  parentId: string,
  startStep?: number,
): Promise<Progress | undefined> {
  const parent = await getSimulation({ workspace_id: workspaceId, simulation_id: parentId }).catch(
    () => undefined,
  );
  if (parent) {
    const { digital_twin, type, simulator, preset, input } = parent;
    const selection = {
      digital_twin: digital_twin.id,
      simulation_type: type.id,
      simulator: simulator.id,
    };
    const inputFile = preset.id === NO_PRESET ? preset.name : undefined;
    const start =
      startStep === undefined
        ? parent.start_from
        : { simulation_id: parentId, step: startStep, name: parent.name };
    if (availableSuites(suites, selection).length > 0)
      return {
        selection,
        presetId: preset.id,
        inputFile,
        parentId,
        startStep,
        start,
        draft: draftFrom(input),
      };
  }
  notifyError(
    `Failed to re-run simulation.${parent ? ' Simulation suite is not available anymore.' : ''}`,
  );
  return undefined;
}

export async function freshOpening(
  setting: Setting,
  { parentId, startStep, twinId }: Origin,
): Promise<Opening> {
  const rerun = parentId === undefined ? undefined : await rerunOf(setting, parentId, startStep);
  return { progress: rerun ?? { selection: settled(setting.suites, { digital_twin: twinId }) } };
}

/**
 * @param isResumed Whether the user comes back to the wizard's own address, as by a reload.
 *   Otherwise a draft without edits is not worth coming back to.
 */
export async function openingFor(
  setting: Setting,
  origin: Origin,
  isResumed: boolean,
): Promise<Opening> {
  const { drafts } = setting;
  try {
    const restored = await drafts.latest((draft) => fits(origin, draft));
    const progress = restored && (await drafts.open(restored));
    if (progress && (isResumed || isWorthKeeping(progress))) return { progress, restored };
    await drafts.discard();
  } catch (error) {
    notifyError(error, 'Your draft could not be restored');
  }
  return freshOpening(setting, origin);
}
