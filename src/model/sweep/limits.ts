export const MAX_SWEEP_POINTS = 1000;
export const MAX_SWEEP_PARAMETERS = 8;
export const MAX_SWEEP_NAME_LENGTH = 100;
