export const SCENARIOS_PATH = '/scenarios';

export const scenarioPath = (id: string): string => `${SCENARIOS_PATH}/${id}`;

export const sweepPath = (id: string): string => `${SCENARIOS_PATH}/sweeps/${id}`;
