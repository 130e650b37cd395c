/** Maps a file automatically. Each graph gets the first proposal of the layout that is beyond doubt. */
import { CATALOGUE, findTemplate } from '../../model/graphs/catalogue.ts';
import type { DraftItem, StoredMapping } from '../../model/graphs/mapping.ts';
import type { GraphTemplate } from '../../model/graphs/template.ts';
import { attempt, DataError } from '../errors.ts';
import type { Objection } from '../evidence/claim.ts';
import { objectionTo } from '../evidence/review.ts';
import { lazy, memoised, perObject } from '../memo.ts';
import type { OpenFile, Proposal } from '../sources/openFile.ts';
import { mainPart, toDraft } from './apiItems.ts';
import { checkMapping, type CheckedMapping } from './check.ts';
import type { KnownMappings } from './orientation.ts';

/** A candidate is a proposal that has been tried on its file. */
interface Candidate {
  proposal: Proposal;
  checked: () => CheckedMapping | DataError;
  objection: () => Objection | undefined;
}

interface Recogniser {
  candidatesFor: (key: string) => Candidate[];
  known: KnownMappings;
  unreviewed: KnownMappings;
}

/** Returns the mapping of a candidate whose name, shapes and units leave no doubt. */
function fitting({ proposal, checked }: Candidate): StoredMapping | undefined {
  const result = proposal.doubt ? undefined : checked();
  return !result || result instanceof DataError || result.doubt ? undefined : result.mapping;
}

function accepted(candidate: Candidate): StoredMapping | undefined {
  const mapping = fitting(candidate);
  const objection = mapping && candidate.objection();
  if (!objection) return mapping;
  return objection.isSettled ? { ...mapping, items: objection.mended! } : undefined;
}

function first<T>(all: Candidate[], pick: (candidate: Candidate) => T | undefined): T | undefined {
  for (const candidate of all) {
    const found = pick(candidate);
    if (found) return found;
  }
  return undefined;
}

/** Each graph is mapped on demand, because one mapping can be evidence for another. */
const recogniserOf = perObject((file: OpenFile): Recogniser => {
  const known: KnownMappings = memoised((key) => first(candidatesFor(key), accepted));
  const unreviewed: KnownMappings = memoised((key) => first(candidatesFor(key), fitting));
  const candidatesFor = memoised((key: string): Candidate[] => {
    const graph = findTemplate(key);
    if (!graph) return [];
    return file.proposalsFor(key).map((proposal) => {
      const checked = lazy(() =>
        attempt(() => checkMapping(file, graph, toDraft(graph, proposal.items), unreviewed)),
      );
      const objection = lazy(() => {
        const result = checked();
        if (result instanceof DataError) return undefined;
        return objectionTo({ file, graph, mapping: result.mapping, known, unreviewed });
      });
      return { proposal, checked, objection };
    });
  });
  return { candidatesFor, known, unreviewed };
});

export const automaticMappingsOf = (file: OpenFile): KnownMappings => recogniserOf(file).known;

export function mapAutomatically(file: OpenFile): Record<string, StoredMapping> {
  const mappingOf = automaticMappingsOf(file);
  return Object.fromEntries(
    CATALOGUE.flatMap(({ key }) => {
      const mapping = mappingOf(key);
      return mapping ? [[key, mapping]] : [];
    }),
  );
}

/** Checks a person's draft. What physics says against it is a warning, since the choice is theirs. */
export function checkDraft(
  file: OpenFile,
  graph: GraphTemplate,
  draft: DraftItem[],
): CheckedMapping {
  const { known, unreviewed } = recogniserOf(file);
  const { mapping, doubt } = checkMapping(file, graph, draft, known);
  return {
    mapping,
    doubt: doubt ?? objectionTo({ file, graph, mapping, known, unreviewed })?.reason,
  };
}

export interface Judged {
  /** The proposal, in the unit that physics suggests where that differs. */
  draft: DraftItem[];
  /** The mapping that the proposal gives as it stands. It is absent if that cannot be drawn. */
  mapping?: StoredMapping;
  /** Why the proposal is not taken without asking. */
  reason?: string;
  /** Only physics speaks against it, and not its name, its shapes or its units. */
  isFitting: boolean;
  isHopeless: boolean;
}

/** Says of the first proposals for a graph what speaks against each. */
export function judgedProposals(file: OpenFile, graph: GraphTemplate, count: number): Judged[] {
  const isComplete = ({ proposal }: Candidate): boolean =>
    proposal.items.some(({ variable }) => variable === mainPart(graph)) &&
    proposal.items.every(({ source }) => file.find(source));
  const candidates = recogniserOf(file).candidatesFor(graph.key).filter(isComplete);
  return candidates.slice(0, count).map((candidate): Judged => {
    const { proposal } = candidate;
    const checked = candidate.checked();
    const objection = candidate.objection();
    const fault = checked instanceof DataError ? checked.message : checked.doubt;
    const reasons = [proposal.doubt ?? fault, objection?.isSettled ? undefined : objection?.reason];
    return {
      draft: objection?.mended ?? toDraft(graph, proposal.items),
      mapping: checked instanceof DataError ? undefined : checked.mapping,
      reason: reasons.filter(Boolean).join(' ') || undefined,
      isFitting: fitting(candidate) !== undefined,
      isHopeless: objection?.isHopeless ?? false,
    };
  });
}
