/** Connects an open scenario to the server, and to the browser's drafts. */
import { hasStatus } from '../../api/client.ts';
import { notifyError, notifyInfo } from '../../api/notifications.ts';
import { recheckAccess } from '../../api/queryClient.ts';
import { getScenario, saveScenario } from '../../api/scenarios.ts';
import { DraftStore } from '../../drafts/draftStore.ts';
import { addCopy } from '../copies.ts';
import { faultOf } from '../validation.ts';
import { isSaved, type Remote, ScenarioDocument, type Unsaved } from './scenarioDocument.ts';

const SAVE_DELAY_MS = 400;

interface Address {
  workspace_id: string;
  scenario_id: string;
}

const remoteAt = (address: Address): Remote => ({
  get: () => getScenario(address),
  save: (version, content) =>
    saveScenario({ ...address, body: { version, content } }).then(
      (saved) => saved.version,
      (error: unknown) => {
        if (hasStatus(error, 409)) return undefined;
        recheckAccess(error);
        throw error;
      },
    ),
  async keepApart(name, content) {
    const copy = await addCopy(address.workspace_id, { name, content }, 'conflicting edits');
    notifyInfo(
      `Someone else changed the same values, and you now see theirs. Yours are kept as “${copy.name}”.`,
    );
  },
  refusal: (content) => faultOf(content)?.message,
});

/** An edit is written to a draft at once, so that neither a reload nor an outage can lose it. */
function keepEdits(document: ScenarioDocument, drafts: DraftStore<Unsaved>): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let hasWarned = false;
  document.store.subscribe((state, before) => {
    const { name, content, base, unanswered } = state;
    if (content === before.content && base === before.base && unanswered === before.unanswered)
      return;
    const written =
      isSaved(state) && unanswered.length === 0
        ? drafts.discard()
        : drafts.save({ title: name, origin: '' }, { content, base, unanswered });
    written.catch((error: unknown) => {
      if (!hasWarned) notifyError(error, 'Unsaved edits cannot be kept in this browser');
      hasWarned = true;
    });
    if (content === before.content) return;
    clearTimeout(timer);
    timer = setTimeout(() => void document.exchange(), SAVE_DELAY_MS);
  });
}

async function unsavedIn(drafts: DraftStore<Unsaved>): Promise<Unsaved | undefined> {
  const draft = await drafts.latest();
  return draft && drafts.open(draft);
}

/** @param editorId The user, if they may edit. */
export async function openDocument(
  address: Address,
  editorId: string | undefined,
): Promise<ScenarioDocument> {
  const remote = remoteAt(address);
  const drafts = new DraftStore<Unsaved>(`scenario/${editorId}/${address.scenario_id}`);
  // Without drafts, or with one that its own tab has just saved, the server's content is all there is.
  const unsaved = editorId ? await unsavedIn(drafts).catch(() => undefined) : undefined;
  const document = new ScenarioDocument(remote, await remote.get(), unsaved);
  keepEdits(document, drafts);
  if (unsaved) await document.exchange();
  return document;
}
