/** The wizard's origin and stage are in its address, so that Back, a reload and a sign-in keep them. */
export const WIZARD_PATH = '/simulations/new';

export const rerunPath = (simulationId: string, startStep?: number): string =>
  `${WIZARD_PATH}?${new URLSearchParams({ rerun: simulationId, ...(startStep !== undefined && { from: String(startStep) }) })}`;

export const newRunPath = (twinId: string): string =>
  `${WIZARD_PATH}?${new URLSearchParams({ twin: twinId })}`;

export const STAGES = ['select', 'input', 'confirm'] as const;
export type Stage = (typeof STAGES)[number];

export interface Origin {
  /** The id of the run that is being repeated. */
  parentId?: string;
  /** The step of that run from which the new one starts. */
  startStep?: number;
  twinId?: string;
}

export const originIn = (query: URLSearchParams): Origin => ({
  parentId: query.get('rerun') ?? undefined,
  startStep: /^\d+$/.test(query.get('from') ?? '') ? Number(query.get('from')) : undefined,
  twinId: query.get('twin') ?? undefined,
});

export const stageIn = (query: URLSearchParams): Stage | undefined =>
  STAGES.find((stage) => stage === query.get('stage'));
