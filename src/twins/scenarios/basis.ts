import type { DesignBasis } from '../../model/api/scenarios.ts';
import { RECIPES } from '../presets/recipes.ts';
import type { RunnableTwin } from '../runnableTwins.ts';

export const basisOf = ({ key, drawn, machine, presets }: RunnableTwin): DesignBasis => ({
  machine,
  flat_top: presets[0].input,
  idle: drawn ? [] : [...(RECIPES[key].options.idle ?? [])],
});
