/** The cards of formulas that belong to the page's address, and are not stored in the workspace. */
import { useQueries, type UseQueryOptions, type UseQueryResult } from '@tanstack/react-query';
import { useMemo } from 'react';
import type { DataFile } from '../../../model/api/files.ts';
import { MAX_SEARCHED_FILES } from '../../../model/formula/address.ts';
import { CUSTOM_GROUP } from '../../../model/graphs/catalogue.ts';
import { buildTemplate } from '../../../model/graphs/definition.ts';
import type { CheckedFormula } from '../../../model/graphs/editing.ts';
import type { GraphTemplate } from '../../../model/graphs/template.ts';
import { checkFormula } from '../../api/graphs.ts';
import { hideGraphs } from '../settings.ts';
import { MAX_FORMULAS } from '../view/link.ts';
import { resetCard, useView } from '../view/store.ts';

/** These cards follow the workspace's own graphs, of which there are fewer than this. */
const FIRST_ORDER = 5000;
/** Proxies commonly refuse an address of more than 8,000 characters, which also holds the rest of the view. */
const MAX_ADDRESS_LENGTH = 5000;

/** Gives a formula's card a short id, which stands in the address beside its zoom. */
export function cardIdOf(formula: string): string {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(formula)) hash = Math.imul(hash ^ byte, 0x1000193);
  return `=${(hash >>> 0).toString(36)}`;
}

export function formulaQuery(
  workspaceId: string,
  formula: string,
  selected: DataFile[],
): UseQueryOptions<CheckedFormula> {
  const namesDataset = /["'“]\//.test(formula);
  const ids = selected.slice(0, MAX_SEARCHED_FILES).map(({ id }) => id);
  const files = namesDataset ? ids.join() : undefined;
  return {
    queryKey: ['graphs', workspaceId, 'formula', formula, files],
    queryFn: () => checkFormula({ workspace_id: workspaceId, formula, files }),
  };
}

/** A formula that gives no graph still has a card, which then shows the reason. */
function cardOf(formula: string, index: number, graph?: GraphTemplate): GraphTemplate {
  const key = cardIdOf(formula);
  const computed = { formula, inputs: [], log_values: false };
  const template =
    graph ??
    buildTemplate({ key, name: formula, type: '0D', quantities: {}, computed }, CUSTOM_GROUP, 0);
  return { ...template, id: key, key, display_order: FIRST_ORDER + index };
}

/** An answer is null while it is awaited. */
const answersOf = (results: UseQueryResult<CheckedFormula>[]): (CheckedFormula | null)[] =>
  results.map(({ data, isPending }) => (isPending ? null : (data ?? {})));

export function usePageFormulas(workspaceId: string, selected?: DataFile[]): GraphTemplate[] {
  const formulas = useView((state) => state.formulas);
  const answers = useQueries({
    queries: (selected ? (formulas ?? []) : []).map((formula) =>
      formulaQuery(workspaceId, formula, selected!),
    ),
    combine: answersOf,
  });
  return useMemo(
    () => answers.flatMap((answer, i) => (answer ? cardOf(formulas![i], i, answer.graph) : [])),
    [answers, formulas],
  );
}

/** Adds a formula's card, in the place of that of `replaced` if there is one. @throws if the page has no room */
export function showFormula(formula: string, replaced?: string): void {
  const { formulas: shown = [] } = useView.getState();
  const formulas = [
    ...new Set([...shown.map((each) => (each === replaced ? formula : each)), formula]),
  ];
  if (
    formulas.length > MAX_FORMULAS ||
    encodeURIComponent(formulas.join()).length > MAX_ADDRESS_LENGTH
  )
    throw new Error('The page has no room for another formula. Remove the card of one first.');
  if (replaced !== undefined && replaced !== formula) resetCard(cardIdOf(replaced));
  hideGraphs([cardIdOf(formula)], false);
  useView.setState({ formulas });
}

export function removeFormula(formula: string): void {
  resetCard(cardIdOf(formula));
  useView.setState(({ formulas }) => ({ formulas: formulas?.filter((each) => each !== formula) }));
}
