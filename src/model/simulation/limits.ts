export const MAX_STEPS = 30_000;
/** The greatest length of a table of p′, FF′ or an external profile. */
export const MAX_TABLE_POINTS = 2000;
/** The most JSON, in characters, that is kept to bring a run to one of its steps again. */
export const MAX_HISTORY_LENGTH = 16 * 2 ** 20;
