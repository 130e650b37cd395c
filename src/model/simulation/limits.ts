export const MAX_STEPS = 30_000;
/** The greatest length of a table of p′, FF′ or an external profile. */
export const MAX_TABLE_POINTS = 2000;
