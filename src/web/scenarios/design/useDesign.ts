import { useDebouncedValue } from '@mantine/hooks';
import type { DesignBasis } from '../../../model/api/scenarios.ts';
import type { Scenario } from '../../../model/scenario/schema.ts';
import { searchNearestShare } from '../../../twins/scenarios/nearest.ts';
import type { Outcome } from './designer.ts';
import { useDesigner, type Work } from './useDesigner.ts';

/** A design cannot be interrupted, so it waits for a run of edits to pause. */
const DESIGN_DELAY_MS = 300;

export interface DesignState extends Outcome {
  /** Whether this is the design of the scenario as it is now, and not of an earlier state. */
  isCurrent: boolean;
  /** Whether lower currents are still being tried. */
  isSearching?: boolean;
}

const designAndSearch: Work<Scenario, Omit<DesignState, 'isCurrent'>> = async function* (
  designer,
  scenario,
) {
  const outcome = await designer.design(scenario);
  if (outcome.shortfalls.length === 0) return yield outcome;
  yield { ...outcome, isSearching: true };
  let nearest_share: number | undefined;
  for await (nearest_share of searchNearestShare(scenario, (lower) => designer.isMet(lower)))
    yield { ...outcome, isSearching: true };
  yield { ...outcome, nearest_share };
};

export function useDesign(basis: DesignBasis, scenario: Scenario): DesignState {
  const [settled] = useDebouncedValue(scenario, DESIGN_DELAY_MS);
  const answer = useDesigner(basis, settled, designAndSearch);
  return {
    shortfalls: [],
    refusal: answer?.failure,
    ...answer?.result,
    isCurrent: answer?.input === scenario,
  };
}

export const isMet = ({ isCurrent, shortfalls, input }: DesignState): boolean =>
  isCurrent && shortfalls.length === 0 && input !== undefined;
