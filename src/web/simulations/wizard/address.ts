/** The wizard's origin and stage are in its address, so that Back, a reload and a sign-in keep them. */
export const WIZARD_PATH = '/simulations/new';

export const rerunPath = (simulationId: string): string =>
  `${WIZARD_PATH}?${new URLSearchParams({ rerun: simulationId })}`;

export const newRunPath = (twinId: string): string =>
  `${WIZARD_PATH}?${new URLSearchParams({ twin: twinId })}`;
