export const MAX_STEPS = 30_000;
/** Of a p′, FF′ or external profile table. */
export const MAX_TABLE_POINTS = 2000;
