export const MAX_STEPS = 30_000;
/** Of a p′, FF′ or external profile table. */
export const MAX_TABLE_POINTS = 2000;
/** Stands in for a `grid_coef` that is absent or below 10⁻⁵. */
export const DEFAULT_GRID_COEF = 0.95;
